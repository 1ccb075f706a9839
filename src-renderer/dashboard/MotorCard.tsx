import { Badge, Group, Paper, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { MotorPort } from '#shared/nxt/ports';
import { WINDOW_NAME } from '#shared/product';
import { MotorControls } from '../jog/MotorControls';
import { useBrick } from '../live/store';

const COLORS = { idle: 'gray', moving: 'green', running: 'green', holding: 'cyan', stopping: 'orange', stalled: 'red' };

export function Dial({ degrees, isActive }: { degrees: number; isActive: boolean }): ReactElement {
  const color = isActive ? 'var(--accent)' : 'var(--mantine-color-dimmed)';
  return (
    <svg viewBox="-24 -24 48 48" width={44} height={44} style={{ flex: 'none' }} aria-hidden>
      <circle r={21} fill="none" stroke="var(--line)" strokeWidth={4} />
      <path d="M0 0V-21" transform={`rotate(${degrees % 360})`} stroke={color} strokeWidth={4} strokeLinecap="round" />
      <circle r={4.5} fill={color} />
    </svg>
  );
}

export function MotorCard({ port }: { port: MotorPort }): ReactElement | undefined {
  const motor = useBrick(({ motors }) => motors.find((one) => one.port === port));
  if (!motor) return undefined;
  const { activity, owner, lastStop, position, speed, power } = motor;
  const state = activity === 'idle' && lastStop === 'stalled' ? 'stalled' : activity;
  return (
    <Paper p={10} role="group" aria-label={`Motor ${port}`}>
      <Group wrap="nowrap" gap={6}>
        <span className="port">{port}</span>
        <Badge color={COLORS[state]} size="sm" flex="none">
          {state}
        </Badge>
        <Text size="xs" c="dimmed" truncate ml="auto" title={owner && `Driven by ${owner}`}>
          {owner === WINDOW_NAME ? 'You' : owner}
        </Text>
      </Group>
      <Group my={8} gap={4} wrap="nowrap" justify="space-between">
        <Dial degrees={position} isActive={activity !== 'idle'} />
        <div style={{ textAlign: 'right' }}>
          <div className="reading" data-testid="position">
            {position}°
          </div>
          <Text fz={11} c="dimmed" textWrap="nowrap" title="Speed and power">
            {speed} °/s · {power} %
          </Text>
        </div>
      </Group>
      <MotorControls port={port} />
    </Paper>
  );
}
