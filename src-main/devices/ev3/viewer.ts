import { ev3Channel } from '#shared/devices/ev3/channels';
import { EV3_MOTOR_PORTS } from '#shared/devices/ev3/ports';
import { readProfile, type Profile } from '#shared/devices/ev3/variables';
import { needsNewLogin, type Ev3MotorView, type Ev3Readings, type Ev3View } from '#shared/devices/ev3/view';
import { invalidArgument } from '#shared/errors';
import type { Look } from '#main/hub/device';
import type { Clock } from '#main/platform/clock';
import type { Bricks, Target } from './bricks';
import type { Link } from './link/link';
import { parseBattery, parseLed, parseMotors, parseSensors, type Motor } from './sysfs';
import { READ_BATTERY, READ_LEDS, READ_MOTORS, READ_SENSORS } from './sysfs';

const LEAST_POLL_MS = 45;
const RECONNECT_MS = 3000;
const FRESH_MS = 1500;

interface Shown {
  target: Target;
  profile: Profile;
  seen?: { at: number; readings: Ev3Readings };
  nextPollAt: number;
}

export function stateOf({ flags }: Motor): Ev3MotorView['state'] {
  return (['stalled', 'running', 'holding'] as const).find((flag) => flags.includes(flag)) ?? 'idle';
}

function valuesOf({ motors, sensors, batteryVolts }: Ev3Readings): Record<string, number> {
  return Object.fromEntries([
    ...motors.map(({ port, position }) => [ev3Channel.position(port), position]),
    ...motors.map(({ port, speed }) => [ev3Channel.speed(port), speed]),
    ...sensors.flatMap((sensor) => sensor.values.slice(0, 1).map((value) => [ev3Channel.sensor(sensor), value])),
    ...(batteryVolts === undefined ? [] : [[ev3Channel.battery, Math.round(batteryVolts * 1000)]]),
  ]);
}

/** The brick of the panel and the chart. It is polled only while one of them wants it. */
export class Viewer {
  #shown: Shown | undefined;
  #hasShownAny = false;

  constructor(
    private readonly clock: Clock,
    private readonly bricks: Bricks,
  ) {}

  get target(): Target {
    if (!this.#shown) throw invalidArgument('No EV3 is connected. Connect one in the EV3 panel.');
    return this.#shown.target;
  }

  show(target: Target | undefined): void {
    this.#shown = target && { target, profile: readProfile(target.env), nextPollAt: 0 };
    this.#hasShownAny = true;
  }

  /** The first brick that a host uses is shown unasked. After that, only the person changes it. */
  offer(target: Target): void {
    if (!this.#hasShownAny) this.show(target);
  }

  look({ isShown, channels }: { isShown: boolean; channels: string[] }): Look<Ev3View> {
    const connected = this.bricks.all.flatMap(({ brick }) => (brick.link && !brick.isDryRun ? brick.address : []));
    const shown = this.#shown;
    if (!shown) return { view: { connected } };
    const { brick } = shown.target;
    // Once even if nothing wants it, so that the chart knows what to offer.
    const isWanted = isShown || channels.length > 0 || (!shown.seen && brick.link !== undefined);
    if (isWanted && this.clock.now() >= shown.nextPollAt) void this.#poll(shown);
    const { left, right, reversed, maxSpeed } = shown.profile;
    const { readings, at = -Infinity } = shown.seen ?? {};
    const all = readings ? valuesOf(readings) : {};
    const isFresh = brick.link !== undefined && this.clock.now() - at < FRESH_MS;
    return {
      view: {
        connected,
        shown: {
          address: brick.address,
          state: brick.state,
          problem: brick.link ? undefined : brick.lastError,
          wheels: { left, right, reversed },
          maxSpeed,
          readings: isShown && brick.link ? readings : undefined,
        },
      },
      channels: Object.keys(all),
      values: Object.fromEntries(Object.entries(all).filter(([name]) => isFresh && channels.includes(name))),
      simulated: brick.isDryRun,
    };
  }

  async #poll(shown: Shown): Promise<void> {
    const { brick, login } = shown.target;
    // A refused login is not tried over and over.
    if (!brick.link && needsNewLogin(brick.lastError)) return;
    shown.nextPollAt = Infinity;
    try {
      const link = await brick.connect(login);
      const start = this.clock.now();
      const readings = await this.#read(link, shown.target);
      shown.seen = { at: this.clock.now(), readings };
      // The brick's one slow processor is left at least half of its time.
      shown.nextPollAt = start + Math.max(LEAST_POLL_MS, 2 * (shown.seen.at - start));
    } catch {
      // The view has the brick's last error.
      shown.nextPollAt = this.clock.now() + RECONNECT_MS;
    }
  }

  async #read(link: Link, { brick }: Target): Promise<Ev3Readings> {
    const reply = await link.exchange('query', [...READ_MOTORS, ...READ_SENSORS, ...READ_BATTERY, ...READ_LEDS]);
    return {
      motors: parseMotors(reply).flatMap((motor) => {
        const { driver, position, speed } = motor;
        const port = EV3_MOTOR_PORTS.find((letter) => letter === motor.port);
        if (!port) return [];
        const owner = brick.claims.holderOf(port)?.call.client.name;
        return { port, driver, position, speed, state: stateOf(motor), owner };
      }),
      sensors: parseSensors(reply).map(({ folder: _folder, address: _address, ...sensor }) => sensor),
      leds: { left: parseLed(reply, 'left'), right: parseLed(reply, 'right') },
      batteryVolts: parseBattery(reply).volts,
    };
  }
}
