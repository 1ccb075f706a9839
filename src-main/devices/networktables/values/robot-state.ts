import { isRecord } from '#shared/devices/networktables/fields';
import type { FrcRobotState } from '#shared/devices/networktables/view';

/** Bits up to 2026, and a struct from 2027 on. */
export const CONTROL_WORDS = ['/FMSInfo/FMSControlData', '/FMSInfo/ControlWord', '/DriverStation/ControlWord'];
/** A robot's own log has two more names for it, and so has AdvantageKit. */
export const ENABLED_TOPICS = [
  ...CONTROL_WORDS,
  'DS:controlWord',
  'DS:enabled',
  '/DriverStation/Enabled',
  '/AdvantageKit/DriverStation/Enabled',
];

const ENABLED = 1;
const FIELD_ATTACHED = 16;

export function readControlWord(value: unknown): FrcRobotState | undefined {
  if (typeof value === 'number')
    return { isEnabled: (value & ENABLED) !== 0, isFieldAttached: (value & FIELD_ATTACHED) !== 0 };
  if (!isRecord(value) || typeof value.fmsAttached !== 'boolean') return undefined;
  return { isEnabled: value.enabled === true, isFieldAttached: value.fmsAttached };
}

/** When the robot was enabled and disabled. */
export class EnabledTimeline {
  /** In order of time. */
  constructor(readonly changes: [time: number, isEnabled: boolean][] = []) {}

  /** Takes any topic's value, and keeps it if it tells of a change. */
  learn(topic: string, time: number, value: unknown): void {
    if (!ENABLED_TOPICS.includes(topic)) return;
    const isEnabled = typeof value === 'boolean' ? value : readControlWord(value)?.isEnabled;
    const [lastTime = -Infinity, wasEnabled] = this.changes.at(-1) ?? [];
    if (typeof isEnabled === 'boolean' && isEnabled !== wasEnabled && time >= lastTime)
      this.changes.push([time, isEnabled]);
  }

  at(time: number): boolean | undefined {
    let [low, high] = [0, this.changes.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.changes[middle]?.[0] ?? Infinity) <= time) low = middle + 1;
      else high = middle;
    }
    return low === 0 ? undefined : this.changes[low - 1]?.[1];
  }
}
