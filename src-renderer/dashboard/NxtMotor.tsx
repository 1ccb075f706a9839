import type { ReactElement } from 'react';
import type { MotorPort } from '#shared/devices/nxt/ports';
import { useBrick } from '../live/store';
import { MotorCard } from '../robot/MotorCard';

export function NxtMotor({ port }: { port: MotorPort }): ReactElement | undefined {
  const motor = useBrick(({ motors }) => motors.find((one) => one.port === port));
  const joint = useBrick(({ joints }) => joints.find((one) => one.port === port));
  if (!motor) return undefined;
  const { activity, lastStop } = motor;
  const state = activity === 'idle' && lastStop === 'stalled' ? 'stalled' : activity;
  return <MotorCard {...motor} state={state} isActive={activity !== 'idle'} joint={joint} />;
}
