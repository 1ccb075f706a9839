import { EV3_COLORS, LED_SIDES } from '#shared/devices/ev3/ports';
import type { brickTools } from '#shared/devices/ev3/tools/brick-tools';
import { readProfile } from '#shared/devices/ev3/variables';
import { formatError, invalidArgument, quote, RobotError } from '#shared/errors';
import { sleep, within } from '#main/platform/clock';
import type { Link } from '../link/link';
import { SPEAK_COMMAND } from '../link/shell-script';
import { assertDone, brightnessOf, ledFile, parseBattery, parseMotors, parseSensors, type Sensor } from '../sysfs';
import { READ_BATTERY, READ_MOTORS, READ_SENSORS } from '../sysfs';
import { stateOf } from '../viewer';
import { programOf, type Context, type Handlers } from './context';

const PROTECTION = {
  kind: 'timed_commands',
  note: 'The brick times every move, and ends it by itself if the computer dies.',
} as const;
/** Until then, an analog or I2C sensor can still give a value of its last mode. */
const MODE_SETTLES_MS = 150;
const STATUS_WAITS_MS = 500;

async function findSensor(link: Link, port: number): Promise<Sensor> {
  const sensors = parseSensors(await link.exchange('query', READ_SENSORS));
  const sensor = sensors.find((one) => one.port === port);
  if (sensor) return sensor;
  const others = sensors.length > 0 ? `, only on ${sensors.map((one) => one.port).join(', ')}` : '';
  throw new RobotError('SENSOR_ERROR', `The EV3 has no sensor on port ${port}${others}. Check the cable.`);
}

function onSpeaker({ call, target, connect }: Context, sound: (link: Link) => Promise<void>): Promise<void> {
  return target().brick.speaker.play(call.signal, connect, sound);
}

export const brickHandlers: Handlers<keyof typeof brickTools> = {
  async beep({ frequency_hz, duration_ms }, context) {
    const steps = [{ run: ['beep', '-f', String(frequency_hz), '-l', String(duration_ms)] }];
    await onSpeaker(context, async (link) =>
      assertDone(await link.exchange('sound', steps), 'Check that it is installed, and runs in a terminal there.'),
    );
    return { ok: true, action: 'beep', frequency_hz, duration_ms, ...programOf(context.target().brick, steps) };
  },

  async ev3_speak({ text }, context) {
    // espeak takes some control characters for commands.
    const spoken = text.replaceAll(/\p{Cc}+/gu, ' ').trim();
    if (!spoken) throw invalidArgument('text is blank. Give something to say.');
    await onSpeaker(context, (link) => link.speak(spoken));
    return { ok: true, text: spoken, ...(context.target().brick.isDryRun && { program: SPEAK_COMMAND }) };
  },

  async list_connected_devices(_, { connect }) {
    const reply = await (await connect()).exchange('query', [...READ_MOTORS, ...READ_SENSORS]);
    return {
      ok: true,
      motors: parseMotors(reply).map((motor) => {
        const { port, address, driver, position } = motor;
        return { port, address, driver, position_degrees: position, state: stateOf(motor) };
      }),
      sensors: parseSensors(reply).map(({ port, address, driver, mode, modes }) => ({
        port,
        address,
        driver,
        mode,
        modes,
      })),
    };
  },

  async robot_status(_, { call, services, target }) {
    const { brick, env, problem } = await Promise.resolve()
      .then(() => ({ ...target(), problem: undefined }))
      .catch((error: unknown) => ({ brick: undefined, env: call.client.env, problem: formatError(error) }));
    const { left, right, maxSpeed, maxSeconds } = readProfile(env);
    const reading = brick?.link?.exchange('query', READ_BATTERY).catch(() => undefined);
    const reply = reading && (await within(services.clock, STATUS_WAITS_MS, reading));
    const ssh_state = brick?.isDryRun ? 'dry_run' : (brick?.state ?? 'disconnected');
    return {
      ok: true,
      connected: ssh_state === 'connected',
      ssh_state,
      host: brick && !brick.isDryRun ? brick.address : null,
      left_motor: left,
      right_motor: right,
      max_speed_pct: maxSpeed,
      max_duration_s: maxSeconds,
      busy: brick?.isBusy ?? false,
      stop_latched: services.isLatched(),
      last_error: problem ?? (brick?.lastError ? `${brick.lastError.code}: ${brick.lastError.message}` : null),
      protection: PROTECTION,
      ...services.statusOfDevices(call.client),
      battery_volts: reply && parseBattery(reply).volts,
    };
  },

  async ev3_read_sensor({ port, mode: asked }, { services, target, connect }) {
    const link = await connect();
    const { driver, mode, modes, values, units } = await target().brick.sensorAccess.run(async () => {
      const sensor = await findSensor(link, port);
      const name = (asked?.trim() || sensor.mode).toUpperCase();
      // Setting a gyro's mode again would reset its angle.
      if (name === sensor.mode.toUpperCase()) return sensor;
      const value = sensor.modes.find((one) => one.toUpperCase() === name);
      if (!value)
        throw invalidArgument(`${sensor.driver} has no mode ${quote(asked)}. Use: ${sensor.modes.join(', ')}.`);
      assertDone(
        await link.exchange('query', [{ write: `${sensor.folder}/mode`, value }]),
        'Check the cable, and try again.',
      );
      await sleep(services.clock, MODE_SETTLES_MS);
      return findSensor(link, port);
    });
    const [value] = values;
    if (value === undefined)
      throw new RobotError('SENSOR_ERROR', `${driver} gives no value in ${mode}. Check the cable.`);
    return {
      port,
      driver,
      mode,
      value,
      values,
      units,
      color: mode === 'COL-COLOR' ? EV3_COLORS[value] : undefined,
      modes,
    };
  },

  async ev3_set_leds({ color, side }, { target, connect }) {
    const steps = LED_SIDES.filter((one) => side === 'both' || side === one).flatMap((one) =>
      (['red', 'green'] as const).map((diode) => ({ write: ledFile(one, diode), value: brightnessOf(color, diode) })),
    );
    assertDone(await (await connect()).exchange('query', steps), 'The lights need ev3dev-stretch or later.');
    return { ok: true, color, side, ...programOf(target().brick, steps) };
  },

  async ev3_battery(_, { connect }) {
    const { volts, amps } = parseBattery(await (await connect()).exchange('query', READ_BATTERY));
    if (volts === undefined)
      throw new RobotError(
        'BRICK_ERROR',
        'No EV3 battery was found. Check that this is an EV3 with ev3dev-stretch or later.',
      );
    return { volts, amps };
  },
};
