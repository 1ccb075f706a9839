import { Badge, Group, Paper, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { MotorRow } from '#shared/tools/nxt/fields';

const COLORS = { idle: 'gray', moving: 'green', running: 'green', holding: 'blue', stopping: 'orange', stalled: 'red' };

function Dial({ degrees, isActive }: { degrees: number; isActive: boolean }): ReactElement {
  const color = isActive ? 'var(--accent)' : 'var(--mantine-color-dimmed)';
  return (
    <svg viewBox="-24 -24 48 48" width={48} height={48} style={{ flex: 'none' }} aria-hidden>
      <circle r={21} fill="none" stroke="var(--line)" strokeWidth={4} />
      <path d="M0 0V-21" transform={`rotate(${degrees % 360})`} stroke={color} strokeWidth={4} strokeLinecap="round" />
      <circle r={4.5} fill={color} />
    </svg>
  );
}

export function MotorCard({ motor, speed }: { motor: MotorRow; speed: number }): ReactElement {
  const { port, activity, owner, last_stop, rotation_count, power } = motor;
  const state = activity === 'idle' && last_stop === 'stalled' ? 'stalled' : activity;
  return (
    <Paper withBorder p="sm" role="group" aria-label={`Motor ${port}`}>
      <Group justify="space-between" wrap="nowrap" gap={4}>
        <Text fw={700}>{port}</Text>
        <Badge variant="light" color={COLORS[state]}>
          {state}
        </Badge>
      </Group>
      <Group my={8} gap="xs" wrap="nowrap" justify="space-between">
        <Dial degrees={rotation_count} isActive={activity !== 'idle'} />
        <div>
          <Text fz={24} fw={600} lh={1.2} ta="right" data-testid="position">
            {rotation_count}°
          </Text>
          <Text size="xs" c="dimmed" ta="right">
            {speed} °/s
          </Text>
        </div>
      </Group>
      <Text size="xs" c="dimmed" truncate>
        Power {power}
        {owner && ` · ${owner}`}
      </Text>
    </Paper>
  );
}
