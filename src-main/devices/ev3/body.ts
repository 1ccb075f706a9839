// The EV3 as the robot layer sees it. The brick regulates each motor's speed, and the hub steers by timed runs.
import { SENSOR_MODES, type Ev3SensorType } from '#shared/devices/ev3/ports';
import type { Driving } from '#shared/devices/ev3/variables';
import type { Call, HubServices } from '#main/hub/device';
import { stopped, TAKEN_OVER, type Lease } from '#main/hub/leases';
import type { HeldMotors, HeldSensor, Motion, MotionOrder, RobotBody } from '#main/robot/body';
import { isLimited } from '#main/robot/memory';
import { allowedPower } from '#main/robot/motion-call';
import { endedWith } from '#main/robot/runs';
import { lostMotor, missingMotor, programRunning } from './missing';
import { Ev3Motion, type Route } from './motion';
import { CLOSE_ENOUGH_DEGREES } from './pacing';
import { Pilot } from './pilot';
import { heldSensor, holdSensor } from './sensors';
import type { Motor, TimedRun } from './session';

/** The large motor is the slowest. */
const TRAITS = {
  prefix: 'ev3_',
  degreesPerSecondPerPower: 10.5,
  landsWithinDegrees: CLOSE_ENOUGH_DEGREES.stopped + 1,
  hasDriveModes: false,
};

export class Ev3Body implements RobotBody {
  readonly traits = TRAITS;
  readonly isSimulated: boolean;
  readonly memory: RobotBody['memory'];
  readonly tracker: RobotBody['tracker'];
  readonly leases: RobotBody['leases'];
  readonly defaultProfile: RobotBody['defaultProfile'];
  readonly limits: RobotBody['limits'];
  /** What the call's first motion began with. */
  firstRuns: TimedRun[] = [];
  #present: Motor[] = [];

  constructor(
    readonly route: Route,
    private readonly call: Call,
    private readonly services: HubServices,
    { profile, maxSpeed, maxSeconds, boundsAllMotion }: Driving,
  ) {
    ({ memory: this.memory, tracker: this.tracker, leases: this.leases } = route.robot);
    this.isSimulated = route.brick.isDryRun;
    this.defaultProfile = profile;
    this.limits = {
      power: { most: maxSpeed, setBy: 'EV3_MAX_SPEED' },
      // The person's own controls end when they let go.
      seconds:
        boundsAllMotion && call.client.role === 'host' ? { most: maxSeconds, setBy: 'EV3_MAX_DURATION' } : undefined,
    };
  }

  /** Afresh each time, since a replug renames a motor's folder. */
  async sample(ports: readonly string[]): Promise<void> {
    const { session, robot } = this.route;
    const listed = await session.motors('motion');
    this.#present = listed.filter(({ maxSpeed }) => maxSpeed > 0);
    robot.track(session, this.#present);
    const missing = ports.find((port) => !this.#present.some((motor) => motor.port === port));
    if (missing) throw await missingMotor(session, missing, listed);
  }

  withMotors<T>(ports: readonly string[], isContinuous: boolean, work: (motors: HeldMotors) => Promise<T>): Promise<T> {
    const { robot } = this.route;
    const { client, signal } = this.call;
    const rivals = client.role === 'person' && !signal.aborted ? ports.flatMap((port) => robot.runOn(port) ?? []) : [];
    for (const run of rivals) if (run.owner !== client) run.end(TAKEN_OVER);
    return robot.leases.hold(this.call, ports, isContinuous, async (lease) => {
      const { session } = this.route;
      await this.sample(ports);
      if (session.isProgramRunning) throw programRunning();
      await session.prepareToDrive?.();
      return work(this.#held(lease));
    });
  }

  async withSensor<T>(port: number, type: Ev3SensorType, work: (sensor: HeldSensor) => Promise<T>): Promise<T> {
    const holder = `${this.call.client.name} (${this.call.tool})`;
    const { sensor, release } = await holdSensor(this.route, { port, modes: SENSOR_MODES[type] }, holder);
    return work(heldSensor(this.route, sensor, type)).finally(release);
  }

  async zero(port: string): Promise<number> {
    await this.sample([port]);
    await this.tracker.mark(port, { zero: this.#motorOn(port).position });
    return 0;
  }

  #motorOn(port: string): Motor {
    const motor = this.#present.find((one) => one.port === port);
    if (!motor) throw lostMotor(port);
    return motor;
  }

  #start(lease: Lease<string>, order: MotionOrder): Ev3Motion {
    const axes = order.legs.map((leg) => {
      const motor = { ...this.#motorOn(leg.port), position: this.tracker.shaft(leg.port).count };
      const isCautious = isLimited(this.memory, leg.port);
      return { ...leg, motor, start: motor.position, drivenBeforeMs: motor.driven?.ms, isCautious };
    });
    const allowed = (power: number): number => allowedPower({ services: this.services, body: this }, power);
    const pilot = new Pilot(order, axes, allowed, this.route.session);
    const motion = new Ev3Motion(this.route, this.call.client, order, pilot);
    lease.onEnd = (ending) => motion.end(ending);
    if (this.firstRuns.length === 0) this.firstRuns = motion.firstRuns;
    return motion;
  }

  #held(lease: Lease<string>): HeldMotors {
    const { robot } = this.route;
    const { tracker } = this;
    let awaited: Ev3Motion[] = [];
    let isFresh = true;
    return {
      lease,
      stateOf: (port) => ({
        count: tracker.shaft(port).count,
        isRunning: robot.runOn(port) !== undefined,
        stalls: robot.stallsOf(port),
      }),
      read: async (ports) => {
        if (!isFresh) await this.sample(ports);
        return ports
          .map((port) => tracker.shaft(port).count)
          .map((count, index) => ({ count, position: tracker.positionOf(ports[index] ?? '', count) }));
      },
      start: (order): Motion => {
        if (lease.ending) return endedWith(lease.ending);
        const motion = this.#start(lease, order);
        [awaited, isFresh] = [[motion], false];
        return motion;
      },
      haltRuns() {
        awaited = lease.ports.flatMap((port) => robot.runOn(port) ?? []);
        for (const run of awaited) run.end(stopped('Its owner gave the motor another command.'));
      },
      untilAtRest: () => Promise.all(awaited.map(({ finished }) => finished)),
    };
  }
}
