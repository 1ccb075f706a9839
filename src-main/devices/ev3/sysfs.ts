// Where ev3dev keeps its devices, and what their files mean.
import { EV3_MOTOR_PORTS, LED_COLORS, LED_MIXES, type LedColor, type LedSide } from '#shared/devices/ev3/ports';
import { RobotError } from '#shared/errors';
import { roundTo } from '#shared/numbers';
import type { Reply, Step } from './link/link';

export const MOTORS = '/sys/class/tacho-motor';
/** Motors without an encoder, such as Power Functions. */
export const DC_MOTORS = '/sys/class/dc-motor';
export const SENSORS = '/sys/class/lego-sensor';
export const BATTERY = '/sys/class/power_supply/lego-ev3-battery';
export const FULL_BRIGHTNESS = 255;

export function ledFile(side: LedSide, diode: 'red' | 'green'): string {
  return `/sys/class/leds/led${side === 'left' ? 0 : 1}:${diode}:brick-status/brightness`;
}

export interface Motor {
  folder: string;
  /** A to D, or else most of its address, such as `in3:i2c3:M1` on a multiplexer. */
  port: string;
  address: string;
  driver: string;
  /** Like position and speed, in encoder counts, which are degrees on every EV3 and NXT motor. 0 if unknown. */
  maxSpeed: number;
  position: number;
  speed: number;
  /** Any of running, ramping, holding, overloaded and stalled. */
  flags: string[];
}

export interface Sensor {
  folder: string;
  port: number;
  address: string;
  driver: string;
  mode: string;
  modes: string[];
  values: number[];
  units: string;
}

const reads = (folder: string, names: string[]): Step[] => names.map((name) => ({ read: `${folder}/${name}` }));
const words = (text: string | undefined): string[] => text?.match(/\S+/g) ?? [];
const integer = (text: string | undefined): number | undefined =>
  /^-?\d+$/.test(text ?? '') ? Number(text) : undefined;

const MOTION_FILES = ['position', 'speed', 'state'];
export const READ_MOTORS = reads(`${MOTORS}/*`, ['address', 'driver_name', 'max_speed', 'polarity', ...MOTION_FILES]);
export const READ_DC_MOTORS = reads(`${DC_MOTORS}/*`, ['address', 'state']);
const SENSOR_FILES = ['address', 'driver_name', 'mode', 'modes', 'decimals', 'units', 'num_values', 'value*'];
export const READ_SENSORS = reads(`${SENSORS}/*`, SENSOR_FILES);
export const READ_BATTERY = reads(BATTERY, ['voltage_now', 'current_now']);
export const READ_LEDS = reads('/sys/class/leds/led*:brick-status', ['brightness']);

export const readMotion = (motors: Motor[]): Step[] => motors.flatMap(({ folder }) => reads(folder, MOTION_FILES));

/** The number in a folder's name says nothing of the port, and grows with every replug. */
function devicesIn({ files }: Reply, parent: string): { folder: string; address: string }[] {
  const inFolder = new RegExp(`^${parent}/\\w+(?=/)`);
  const folders = new Set([...files.keys()].flatMap((path) => inFolder.exec(path)?.[0] ?? []));
  return [...folders].map((folder) => ({ folder, address: files.get(`${folder}/address`) ?? folder }));
}

function portAt(address: string): string {
  const letter = EV3_MOTOR_PORTS.find((port) => address.split(':').includes(`out${port}`));
  return letter ?? address.replace(/^ev3-ports:/, '');
}

/** Undefined for a motor that has been unplugged. */
export function parseMotion({ files }: Reply, folder: string): Pick<Motor, 'position' | 'speed' | 'flags'> | undefined {
  const position = integer(files.get(`${folder}/position`));
  if (position === undefined) return undefined;
  return { position, speed: integer(files.get(`${folder}/speed`)) ?? 0, flags: words(files.get(`${folder}/state`)) };
}

export function parseMotors(reply: Reply): Motor[] {
  const motors = devicesIn(reply, MOTORS).flatMap(({ folder, address }) => {
    const maxSpeed = integer(reply.files.get(`${folder}/max_speed`)) ?? 0;
    const motion = parseMotion(reply, folder);
    const driver = reply.files.get(`${folder}/driver_name`) ?? '';
    if (!motion) return [];
    // Another program's polarity outlives it, and changes the sign of what is read.
    const sign = reply.files.get(`${folder}/polarity`) === 'inversed' ? -1 : 1;
    const [position, speed] = [sign * motion.position + 0, sign * motion.speed + 0];
    return [{ folder, port: portAt(address), address, driver, maxSpeed, flags: motion.flags, position, speed }];
  });
  return motors.toSorted((a, b) => a.port.localeCompare(b.port));
}

/** The motors that no encoder can show at rest: those that have none and are powered, and those whose own gives no reading. */
export function parseDoubtfulMotors(reply: Reply): Pick<Motor, 'folder' | 'port'>[] {
  return [
    ...devicesIn(reply, MOTORS).filter(({ folder }) => !parseMotion(reply, folder)),
    ...devicesIn(reply, DC_MOTORS).filter(({ folder }) =>
      words(reply.files.get(`${folder}/state`)).includes('running'),
    ),
  ].map(({ folder, address }) => ({ folder, port: portAt(address) }));
}

export function parseSensors(reply: Reply): Sensor[] {
  const sensors = devicesIn(reply, SENSORS).flatMap(({ folder, address }) => {
    const file = (name: string): string => reply.files.get(`${folder}/${name}`) ?? '';
    const port = integer(/(?:^|:)in([1-4])(?::|$)/.exec(address)?.[1]);
    const decimals = integer(file('decimals')) ?? 0;
    const length = Math.min(8, integer(file('num_values')) ?? 1);
    const raw = Array.from({ length }, (_, index) => integer(file(`value${index}`)));
    const values = raw.every((value) => value !== undefined) ? raw.map((value) => value / 10 ** decimals) : [];
    const [driver, mode, units] = [file('driver_name'), file('mode'), file('units')];
    return port ? [{ folder, port, address, driver, mode, modes: words(file('modes')), values, units }] : [];
  });
  return sensors.toSorted((a, b) => a.port - b.port);
}

export function parseBattery({ files }: Reply): { volts?: number; amps?: number } {
  const fromMicro = (name: string): number | undefined => {
    const micro = integer(files.get(`${BATTERY}/${name}`));
    return micro === undefined ? undefined : roundTo(micro / 1e6, 3);
  };
  return { volts: fromMicro('voltage_now'), amps: fromMicro('current_now') };
}

export const brightnessOf = (color: LedColor, diode: 'red' | 'green'): number =>
  Math.round(LED_MIXES[color][diode] * FULL_BRIGHTNESS);

export function parseLed({ files }: Reply, side: LedSide): LedColor | undefined {
  return LED_COLORS.find((color) =>
    (['red', 'green'] as const).every(
      (diode) => integer(files.get(ledFile(side, diode))) === brightnessOf(color, diode),
    ),
  );
}

export function assertDone({ failed }: Reply, advice: string): void {
  if (failed) throw new RobotError('BRICK_ERROR', `The EV3 refused ${failed}. ${advice}`);
}
