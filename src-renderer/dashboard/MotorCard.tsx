import type { ReactElement } from 'react';
import type { MotorPort } from '#shared/devices/nxt/ports';
import { MotorControls } from '../jog/MotorControls';
import { useBrick } from '../live/store';
import { MotorFace } from './MotorFace';

export function MotorCard({ port }: { port: MotorPort }): ReactElement | undefined {
  const motor = useBrick(({ motors }) => motors.find((one) => one.port === port));
  if (!motor) return undefined;
  const { activity, lastStop } = motor;
  const state = activity === 'idle' && lastStop === 'stalled' ? 'stalled' : activity;
  return (
    <MotorFace {...motor} state={state} isActive={activity !== 'idle'}>
      <MotorControls port={port} />
    </MotorFace>
  );
}
