import { Group, Loader, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  /** Without one, something is loading. */
  icon?: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, actions, children }: Props): ReactElement {
  return (
    <Stack align="center" justify="center" flex={1} h="100%" maw={500} mx="auto" p="lg" ta="center" gap="sm">
      {Icon ? (
        <ThemeIcon size={56} radius="xl" variant="light" color="gray">
          <Icon size={28} />
        </ThemeIcon>
      ) : (
        <Loader aria-hidden />
      )}
      <Title order={2} fz="lg">
        {title}
      </Title>
      {children && (
        <Text size="sm" c="dimmed" className="selectable">
          {children}
        </Text>
      )}
      {actions && <Group gap="xs">{actions}</Group>}
    </Stack>
  );
}
