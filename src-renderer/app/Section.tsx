import { Group, Stack, Text, Title } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  title: string;
  /** Is shown in place of the title, as it is written. */
  heading?: string;
  aside?: ReactNode;
  /** Whether it takes the height that is left. */
  grows?: boolean;
  children: ReactNode;
}

/** For a section's `aside`. */
export function Hint({ text }: { text: string }): ReactElement {
  return (
    <Text size="xs" c="dimmed">
      {text}
    </Text>
  );
}

export function Section({ title, heading, aside, grows, children }: Props): ReactElement {
  return (
    <Stack component="section" aria-label={title} gap={6} flex={grows ? 1 : undefined}>
      <Group justify="space-between" h={28} wrap="nowrap">
        {heading === undefined ? (
          <Title order={2} fz="xs" c="dimmed" tt="uppercase" lts={0.8}>
            {title}
          </Title>
        ) : (
          <Title order={2} fz="sm" lineClamp={1} title={heading} style={{ overflowWrap: 'anywhere' }}>
            {heading}
          </Title>
        )}
        {aside}
      </Group>
      {children}
    </Stack>
  );
}
