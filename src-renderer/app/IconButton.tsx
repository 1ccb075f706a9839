import { ActionIcon, type ActionIconProps } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

type Props = { icon: LucideIcon; label: string } & ActionIconProps &
  Omit<ComponentProps<'button'>, keyof ActionIconProps>;

export function IconButton({ icon: Icon, label, ...props }: Props): ReactElement {
  return (
    <ActionIcon variant="default" aria-label={label} title={label} {...props}>
      <Icon size={15} aria-hidden />
    </ActionIcon>
  );
}
