// Why a port has no motor or sensor. The cable is blamed only where the brick knows no other cause.
import { RobotError } from '#shared/errors';
import type { Motor, Sensor, Session } from './session';

const othersOf = (present: readonly { port: string | number }[]): string =>
  present.length > 0 ? `, only on ${[...new Set(present.map(({ port }) => port))].join(', ')}` : '';

export async function missingMotor(session: Session, port: string, listed: readonly Motor[]): Promise<RobotError> {
  const undrivable = listed.find((motor) => motor.port === port);
  if (undrivable)
    return new RobotError(
      'MOTOR_NOT_FOUND',
      `The motor on port ${port} (${undrivable.driver}) tells no top speed, so it cannot be driven. That needs ev3dev-stretch or later.`,
    );
  const advice =
    (await session.explainEmptyPort(port)) ??
    'Check the cable, or use another port. The robot profile names those of the wheels.';
  return new RobotError('MOTOR_NOT_FOUND', `The EV3 has no motor on port ${port}${othersOf(listed)}. ${advice}`);
}

export const lostMotor = (port: string): RobotError =>
  new RobotError('MOTOR_NOT_FOUND', `Motor ${port} of the EV3 lost contact during the move. Check its cable.`);

export async function missingSensor(session: Session, port: number, listed: readonly Sensor[]): Promise<RobotError> {
  const advice = (await session.explainEmptyPort(port)) ?? 'Check the cable.';
  return new RobotError('SENSOR_ERROR', `The EV3 has no sensor on port ${port}${othersOf(listed)}. ${advice}`);
}

/** Both firmwares report a part in the wrong kind of port as an error of that port. */
export function wrongPart(port: string | number): string {
  return typeof port === 'number'
    ? 'Something else is plugged in there: a motor, which belongs in A to D, or a damaged part.'
    : 'Something else is plugged in there: a sensor, which belongs in 1 to 4, or a damaged part.';
}

export const programRunning = (): RobotError =>
  new RobotError(
    'PROGRAM_RUNNING',
    'A program runs on the EV3, and has its motors. Wait for it, or end it with stop. If it is the Brick Program app, ask the person to close that.',
  );
