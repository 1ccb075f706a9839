import { Group, Loader, Paper, Text } from '@mantine/core';
import { CircleCheck, CircleDashed, CircleMinus, CircleX, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Advice } from '#shared/setup/doctor';

export type Status = Advice['status'] | 'checking' | 'open';

const LOOKS = {
  ok: { Icon: CircleCheck, color: 'var(--good)', word: 'Done' },
  warning: { Icon: TriangleAlert, color: 'var(--caution)', word: 'Needs a look' },
  failed: { Icon: CircleX, color: 'var(--danger)', word: 'Needs a fix' },
  skipped: { Icon: CircleMinus, color: 'var(--mantine-color-dimmed)', word: 'Skipped' },
  open: { Icon: CircleDashed, color: 'var(--mantine-color-dimmed)', word: 'To do' },
};

export function StatusIcon({ status, size }: { status: Status; size: number }): ReactElement {
  if (status === 'checking') return <Loader size={size} role="img" aria-label="Checking" />;
  const { Icon, color, word } = LOOKS[status];
  return <Icon size={size} color={color} role="img" aria-label={word} style={{ flex: 'none' }} />;
}

interface Props {
  /** Absent while it is being checked. */
  advice: (Advice & { detail?: string }) | undefined;
  action?: ReactNode;
}

/** What a check found, and the one thing to do next. */
export function Verdict({ advice, action }: Props): ReactElement {
  return (
    <Paper p="md" role="status" aria-label="Result">
      <Group wrap="nowrap">
        <StatusIcon status={advice?.status ?? 'checking'} size={28} />
        <div className="selectable" style={{ flex: 1, minWidth: 0 }}>
          <Text fw={700}>{advice?.title ?? 'Checking'}</Text>
          {advice?.next && <Text size="sm">{advice.next}</Text>}
          {advice?.detail && (
            <Text size="xs" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
              {advice.detail}
            </Text>
          )}
        </div>
        {action && <Group flex="none">{action}</Group>}
      </Group>
    </Paper>
  );
}
