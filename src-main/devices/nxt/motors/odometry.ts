import type { MotorPort } from '#shared/devices/nxt/ports';
import type { RobotProfile } from '#shared/devices/nxt/tools/robot-tools';
import { advancePose } from '#shared/robot/kinematics';
import type { Pose } from '#shared/robot/world';
import type { MotorChannel } from './channel';

const ORIGIN: Pose = { x: 0, y: 0, heading: 0 };

export interface DriveWheel {
  port: MotorPort;
  /** Negative for a reversed motor. */
  degreesPerCm: number;
}

/** The left and the right wheel. */
export function wheelsOf(profile: RobotProfile): [DriveWheel, DriveWheel] {
  const degreesPerCm = (360 * profile.gear_ratio) / ((Math.PI * profile.wheel_diameter_mm) / 10);
  return [
    { port: profile.left_port, degreesPerCm: profile.left_reversed ? -degreesPerCm : degreesPerCm },
    { port: profile.right_port, degreesPerCm: profile.right_reversed ? -degreesPerCm : degreesPerCm },
  ];
}

/** Adds up where the drive wheels have taken the robot. */
export class Odometry {
  pose = ORIGIN;
  originAt = 0;
  /** How far each wheel had rolled at the last update, in cm. */
  #rolled: number[] | undefined;

  update(profile: RobotProfile, channels: Record<MotorPort, MotorChannel>): void {
    const rolled = wheelsOf(profile).map(({ port, degreesPerCm }) => channels[port].position / degreesPerCm);
    const [left = 0, right = 0] = rolled.map((cm, index) => cm - (this.#rolled?.[index] ?? cm));
    this.pose = advancePose(this.pose, left, right, profile.track_width_mm / 10);
    this.#rolled = rolled;
  }

  /** The next update counts no travel, since the counters no longer continue the old ones. */
  rebase(): void {
    this.#rolled = undefined;
  }

  reset(now: number): void {
    this.originAt = now;
    this.pose = ORIGIN;
    this.rebase();
  }
}
