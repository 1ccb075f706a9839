import { EV3_COLORS, SENSOR_MODES, type Ev3MotorPort } from '#shared/devices/ev3/ports';
import type { brickTools } from '#shared/devices/ev3/tools/brick-tools';
import { readDriving } from '#shared/devices/ev3/variables';
import { formatError, invalidArgument, RobotError, toErrorData } from '#shared/errors';
import { within } from '#main/platform/clock';
import { placeDistance } from '#main/robot/profile-handlers';
import { readNamedWorld, withPicture } from '#main/robot/world/library';
import { chooseStart } from '#main/robot/world/room';
import { Terrain } from '#main/robot/world/terrain';
import { beepSteps, ledSteps } from '../ev3dev';
import { SPEAK_COMMAND } from '../link/shell-script';
import { stateOf } from '../readings';
import { listSensors, readSensor } from '../sensors';
import type { Session } from '../session';
import { robotBehind, simulatorBehind } from '../simulator';
import { programOf, type Context, type Handlers } from './context';
import { findFile } from './stock-handlers';

const PROTECTION = {
  kind: 'timed_commands',
  note: 'The brick times every move, and ends it by itself if the computer dies.',
} as const;
const STATUS_WAITS_MS = 500;
const NO_ECHO_CM = 255;

function onSpeaker({ call, target, connect }: Context, sound: (session: Session) => Promise<void>): Promise<void> {
  return target().brick.speaker.play(call.signal, connect, sound);
}

export const brickHandlers: Handlers<keyof typeof brickTools> = {
  async beep({ frequency_hz: asked, duration_ms, file }, context) {
    if (file?.trim()) {
      const [path] = await findFile(context, file, '.rsf');
      await onSpeaker(context, async (session) => (await session.extras()).playFile(path));
      return { ok: true, action: 'beep', file };
    }
    let frequency_hz = asked;
    await onSpeaker(context, async (session) => void (frequency_hz = await session.beep(asked, duration_ms)));
    const program = programOf(context.target().brick, beepSteps(frequency_hz, duration_ms));
    return { ok: true, action: 'beep', frequency_hz, duration_ms, ...program };
  },

  async ev3_speak({ text }, context) {
    // espeak takes some control characters for commands.
    const spoken = text.replaceAll(/\p{Cc}+/gu, ' ').trim();
    if (!spoken) throw invalidArgument('text is blank. Give something to say.');
    await onSpeaker(context, (session) => session.speak(spoken));
    return { ok: true, text: spoken, ...(context.target().brick.isDryRun && { program: SPEAK_COMMAND }) };
  },

  async list_connected_devices(_, { reach }) {
    const { session, robot } = await reach();
    const { motors, sensors } = await session.everything();
    return {
      ok: true,
      motors: robot.fromZero(session, motors).map((motor) => {
        const { port, address, driver, position } = motor;
        return { port, address, driver, position_degrees: position, state: stateOf(motor), owner: robot.ownerOf(port) };
      }),
      sensors: sensors.map(({ port, address, driver, mode, modes }) => ({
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
    const { profile, maxSpeed, maxSeconds } = readDriving(env);
    const saved = brick?.robot?.memory.isReadable ? brick.robot.memory.value.profile : undefined;
    const { left_port, right_port } = { ...profile, ...saved };
    const session = brick?.session;
    const reading = session?.battery().catch(() => undefined);
    const battery = reading && (await within(services.clock, STATUS_WAITS_MS, reading));
    const ssh_state = brick?.isDryRun ? 'dry_run' : (brick?.state ?? 'disconnected');
    return {
      ok: true,
      connected: ssh_state === 'connected',
      ssh_state,
      host: brick && !brick.isDryRun ? brick.address : null,
      left_motor: left_port as Ev3MotorPort,
      right_motor: right_port as Ev3MotorPort,
      max_speed_pct: maxSpeed,
      max_duration_s: maxSeconds,
      busy: brick?.isBusy ?? false,
      stop_latched: services.isLatched(),
      last_error: problem ?? (brick?.lastError ? `${brick.lastError.code}: ${brick.lastError.message}` : null),
      protection: PROTECTION,
      ...services.statusOfDevices(call.client),
      battery_volts: battery?.volts,
      ...(session?.stock && { firmware: session.stock.firmware, program_running: session.isProgramRunning }),
      ...(session?.hindrance && { hindrance: toErrorData(session.hindrance) }),
    };
  },

  async ev3_read_sensor({ port, mode: asked = '', sensor_type, address }, context) {
    if (asked.trim() && sensor_type) throw invalidArgument('Give either mode or sensor_type, not both.');
    const route = await context.reach();
    const { driver, mode, modes, value, values, units, others, ...sensor } = await readSensor(route, {
      port,
      modes: sensor_type ? SENSOR_MODES[sensor_type] : asked.trim() ? [asked.trim()] : [],
      address: address?.trim(),
    });
    const { memory } = route.robot;
    const isPlaced = mode === 'US-DIST-CM' && value < NO_ECHO_CM && memory.isReadable && memory.value.mounts?.length;
    const color = mode === 'COL-COLOR' ? EV3_COLORS[value] : undefined;
    return {
      port,
      driver,
      mode,
      value,
      values,
      units,
      color,
      modes,
      ...(others.length > 0 && { address: sensor.address }),
      ...(others.length > 0 &&
        !address?.trim() && { note: `Port ${port} also has ${listSensors(others)}. To read one, give its address.` }),
      ...(isPlaced && (await placeDistance(await context.body(), port, value))),
    };
  },

  async ev3_simulator_reset({ world, start }, context) {
    const { brick } = context.target();
    if (!brick.isDryRun)
      throw new RobotError('NOT_SIMULATED', 'This is a real EV3, not the dry run. For its pose, use ev3_robot_pose.');
    const body = await context.body();
    const { session } = body.route;
    const name = world ?? robotBehind(session)?.terrain.loaded.name ?? '';
    const loaded = await withPicture(await readNamedWorld(context.services.store, name));
    chooseStart(new Terrain(loaded), start);
    await brick.stop(`${context.call.client.name} reset the dry run.`, { order: context.call.order });
    robotBehind(session)?.enter(loaded);
    simulatorBehind(session)?.backToStart(start);
    await body.sample([]);
    body.tracker.resetPose(context.call.client);
    return { ok: true, world: loaded.name };
  },

  async ev3_set_leds({ color, side }, { target, connect }) {
    const shown = await (await connect()).setLeds(color, side);
    const note = "LEGO's firmware has one light for both sides, in green, red or orange.";
    return {
      ok: true,
      ...shown,
      ...((shown.color !== color || shown.side !== side) && { note }),
      ...programOf(target().brick, ledSteps(color, side)),
    };
  },

  async ev3_battery(_, { connect }) {
    const { volts, amps } = await (await connect()).battery();
    if (volts === undefined)
      throw new RobotError(
        'BRICK_ERROR',
        'No EV3 battery was found. Check that this is an EV3 with ev3dev-stretch or later.',
      );
    return { volts, amps };
  },
};
