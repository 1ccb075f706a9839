import { Group, Stack, Title } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  title: string;
  aside?: ReactNode;
  /** Whether it takes the height that is left. */
  grows?: boolean;
  children: ReactNode;
}

export function Section({ title, aside, grows, children }: Props): ReactElement {
  return (
    <Stack component="section" aria-label={title} gap={6} flex={grows ? 1 : undefined}>
      <Group justify="space-between" h={28} wrap="nowrap">
        <Title order={2} fz="xs" c="dimmed" tt="uppercase" lts={0.8}>
          {title}
        </Title>
        {aside}
      </Group>
      {children}
    </Stack>
  );
}
