// Which controls carry out an order of the robot layer.
import type { MotorPort } from '#shared/devices/nxt/ports';
import type { Leg, MotionOrder } from '#main/robot/body';
import { AT_SOFT_LIMIT } from '#main/robot/soft-limits';
import { commonSpeed } from '#main/robot/wheels';
import { Axis } from './axis';
import type { Control } from './control';
import { MoveControl } from './controls/move';
import { RegulatedRun, UnregulatedRun } from './controls/run';
import { SteerControl } from './controls/steer';
import { withTravelBound } from './controls/travel-bound';
import type { Motors } from './motors';
import type { Pace } from './pace';
import type { Servo } from './servo';

const portOf = ({ port }: Leg): MotorPort => port as MotorPort;

function toTargets(motors: Motors, legs: Leg[], servoOf: (port: MotorPort) => Servo): MoveControl {
  const isInStep = legs.every(({ share }) => share !== undefined);
  const paces = legs.map(({ share = 1, power }) => ({ share, own: motors.pace(power) }));
  const speed = (): number => commonSpeed(paces.map(({ share, own }) => ({ share, speed: own().speed })));
  const axes = legs.map((leg) => {
    const [own, share] = [motors.pace(leg.power), Math.abs(leg.share ?? 1)];
    const pace = (): Pace => ({ force: own().force, speed: speed() * share });
    return new Axis(
      servoOf(portOf(leg)),
      leg.target ?? 0,
      isInStep ? pace : own,
      leg.stall,
      !motors.events.mayCoast(portOf(leg)),
    );
  });
  return new MoveControl(axes, isInStep ? legs.map(({ share = 0 }) => share) : undefined);
}

/** A run that leads to a soft limit is a move to that limit. */
function toLimit(motors: Motors, legs: Leg[]): Control {
  const move = toTargets(motors, legs, (port) => motors.runServo(port));
  return {
    channels: move.channels,
    axes: move.axes,
    pauseMs: move.pauseMs,
    step(timing) {
      const ending = move.step(timing);
      return ending?.reason === 'reached' ? AT_SOFT_LIMIT : ending;
    },
  };
}

function runControls(motors: Motors, { legs, isUnregulated }: MotionOrder): Control[] {
  const [first] = legs;
  if (first?.share !== undefined) {
    if (first.target !== undefined) return [toLimit(motors, legs)];
    const wheels = legs.map((leg) => ({
      share: leg.share ?? 0,
      stall: leg.stall,
      servo: motors.runServo(portOf(leg)),
    }));
    return [new SteerControl(wheels, motors.pace(first.power))];
  }
  return legs.map((leg) => {
    if (leg.target !== undefined) return toLimit(motors, [leg]);
    const power = (): number => motors.capped(leg.power);
    if (isUnregulated || leg.power === 0) return new UnregulatedRun(motors.channels[portOf(leg)], power, leg.stall);
    return new RegulatedRun(motors.runServo(portOf(leg)), power, motors.pace(leg.power), leg.stall);
  });
}

/** The ports must have fresh samples. */
export function controlsFor(motors: Motors, order: MotionOrder): Control[] {
  const { kind, legs, mostDegrees } = order;
  if (kind === 'move') return [toTargets(motors, legs, (port) => motors.servo(port))];
  return runControls(motors, order).map((control) => (mostDegrees ? withTravelBound(control, mostDegrees) : control));
}
