// What can be measured on a sensor port, and how the port is set up for it.
import type { SensorType } from '#shared/devices/nxt/ports';
import type { Reading } from '#shared/robot/fields';
import { COLOR_NAMES } from '#shared/robot/world';
import { InputMode, InputType, type InputSetup } from '../protocol/inputs';

export type SensorValue = Reading['value'];

interface Common {
  type: SensorType;
  units: string;
  setup: InputSetup;
}

export interface AnalogMeasure extends Common {
  /** Undefined for a value that this sensor cannot give. */
  fromScaled: (scaled: number) => SensorValue | undefined;
  /** Set if the sensor, unlike a released switch, never reads as an empty port does. */
  pullsLineDown?: true;
}

export interface DigitalMeasure extends Common {
  /** The bus address and the register. */
  request: number[];
  readLength: number;
  /** Written once after the port is set up. */
  initialise?: number[];
  /** A value that the sensor also gives while it is still starting. */
  warmUpValue?: number;
  fromBytes: (bytes: Buffer) => number;
}

export type Measure = AnalogMeasure | DigitalMeasure;

const raw = (type: number): InputSetup => ({ type, mode: InputMode.raw });
const asIs = (scaled: number): number => scaled;
export const I2C_SETUP = raw(InputType.low_speed_9v);

export const MEASURES: Record<SensorType, Measure> = {
  touch: {
    type: 'touch',
    units: 'boolean',
    setup: { type: InputType.switch, mode: InputMode.boolean },
    fromScaled: (scaled) => scaled !== 0,
  },
  light: {
    type: 'light',
    units: 'raw_0_1023',
    setup: raw(InputType.light_active),
    fromScaled: asIs,
    pullsLineDown: true,
  },
  ambient_light: {
    type: 'ambient_light',
    units: 'raw_0_1023',
    setup: raw(InputType.light_inactive),
    fromScaled: asIs,
    pullsLineDown: true,
  },
  sound: { type: 'sound', units: 'raw_0_1023', setup: raw(InputType.sound_dba), fromScaled: asIs, pullsLineDown: true },
  color: {
    type: 'color',
    units: 'color',
    setup: raw(InputType.color_full),
    fromScaled(value) {
      const name = COLOR_NAMES[value - 1];
      return name && { value, name };
    },
  },
  ultrasonic: {
    type: 'ultrasonic',
    units: 'cm',
    setup: I2C_SETUP,
    request: [0x02, 0x42],
    readLength: 1,
    warmUpValue: 0,
    fromBytes: (bytes) => bytes.readUInt8(0),
  },
  temperature: {
    type: 'temperature',
    units: 'degC',
    setup: I2C_SETUP,
    request: [0x98, 0x00],
    readLength: 2,
    // The chip starts with steps of half a degree. This selects sixteenths.
    initialise: [0x98, 0x01, 0x60],
    fromBytes: (bytes) => Math.round(bytes.readInt16BE(0) / 25.6) / 10,
  },
};

/** Colour names cannot be subtracted, so relative readings use the intensity. */
export const COLOR_INTENSITY: Measure = {
  type: 'color',
  units: 'reflected_raw_0_1023',
  setup: raw(InputType.color_none),
  fromScaled: asIs,
};
