import type { MotorMeasure } from '#shared/devices/nxt/channels';
import type { MotorChannel } from '../motors/channel';

/** As of the latest sample. The speed is unknown until there are two. */
export function measureMotor({ seen, track }: MotorChannel, measure: MotorMeasure): number | undefined {
  if (measure === 'speed') return track.speed === undefined ? undefined : Math.round(track.speed) + 0;
  return measure === 'motor' ? seen.rotationCount : seen.power;
}
