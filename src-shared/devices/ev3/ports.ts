export const EV3_MOTOR_PORTS = ['A', 'B', 'C', 'D'] as const;
export type Ev3MotorPort = (typeof EV3_MOTOR_PORTS)[number];

export const EV3_SENSOR_PORTS = [1, 2, 3, 4] as const;

export const LED_SIDES = ['left', 'right'] as const;
export type LedSide = (typeof LED_SIDES)[number];

/** Each light is a red and a green LED. These are their shares of full brightness. */
export const LED_MIXES = {
  off: { red: 0, green: 0 },
  green: { red: 0, green: 1 },
  red: { red: 1, green: 0 },
  amber: { red: 1, green: 1 },
  orange: { red: 1, green: 0.5 },
  yellow: { red: 0.1, green: 1 },
};
export type LedColor = keyof typeof LED_MIXES;
export const LED_COLORS = Object.keys(LED_MIXES) as LedColor[];
/** Those of LEGO's firmware, in the order of its numbers. */
export const STOCK_LIGHTS = ['off', 'green', 'red', 'orange'] as const satisfies LedColor[];

/** By the value of the mode COL-COLOR. */
export const EV3_COLORS = ['none', 'black', 'blue', 'green', 'yellow', 'red', 'white', 'brown'];

/** The modes that measure each type, on EV3 and NXT sensors. */
export const SENSOR_MODES = {
  touch: ['TOUCH'],
  light: ['COL-REFLECT', 'REFLECT'],
  ambient_light: ['COL-AMBIENT', 'AMBIENT'],
  color: ['COL-COLOR'],
  ultrasonic: ['US-DIST-CM'],
  gyro: ['GYRO-ANG'],
  infrared: ['IR-PROX'],
  sound: ['DBA'],
};
export type Ev3SensorType = keyof typeof SENSOR_MODES;
export const EV3_SENSOR_TYPES = Object.keys(SENSOR_MODES) as [Ev3SensorType, ...Ev3SensorType[]];
