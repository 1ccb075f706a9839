// Turns runs into timed commands.
import type { Ev3MotorPort } from '#shared/devices/ev3/ports';
import { clamp } from '#shared/numbers';
import type { DrivenTime, Motor, TimedRun } from '../session';
import { DrivenClock, type Arrival } from './driven-time';
import * as op from './protocol/operations';
import { motorTypeOf } from './protocol/parts';
import { LONGEST_RUN_MS, timedRun } from './protocol/runs';
import { Throttle, type Reading } from './throttle';

const PROGRESS_DEGREES = 2;
const STUCK_MS = 300;
/** No motor gets this far between a reading and the end of the run that follows it. */
const IN_REACH_DEGREES = 1500;

interface Push {
  motorId: string;
  direction: number;
  until: number;
  /** Its count, and since when it has had that, in the time for which it was driven. */
  rest: { position: number; since: number };
  isStuck: boolean;
  throttle: Throttle;
}

export class Pushes {
  readonly #pushes = new Map<string, Push>();
  readonly #clocks = new Map<string, DrivenClock>();

  drivenTime(port: string): DrivenTime {
    return this.#clockOf(port).time;
  }

  /** For a command that brought `runs`, and found `motors` so. */
  noteArrival(arrival: Arrival, motors: Motor[], runs: TimedRun[]): void {
    for (const found of motors) {
      const { port } = found;
      const runMs = runs.find(({ motor }) => motor.port === port)?.ms ?? 0;
      const wasGentle = this.#pushes.get(port)?.throttle.isGentle ?? false;
      this.#clockOf(port).note(arrival, found, wasGentle, runMs);
    }
  }

  isDriving(now: number): boolean {
    return [...this.#pushes.values()].some(({ until }) => now < until);
  }

  isStuck(port: string, now: number): boolean {
    const push = this.#pushes.get(port);
    return push?.isStuck === true && now < push.until;
  }

  end(ports: readonly string[]): void {
    for (const port of ports) {
      this.#pushes.delete(port);
      this.#clockOf(port).pause();
    }
  }

  /** `read` is when the run's motor was read, on both clocks. */
  operationFor(
    { motor, speed, ms, power, upTo }: TimedRun,
    read: Pick<Reading, 'at' | 'brickMs'>,
    now: number,
  ): op.Operation {
    const { position, speedStep } = motor;
    const port = motor.port as Ev3MotorPort;
    const percent = clamp(Math.round(speed / speedStep), -100, 100);
    if (percent === 0) {
      this.#pushes.delete(port);
      return op.brake([port]);
    }
    const [direction, wholeMs] = [Math.sign(percent), clamp(Math.round(ms), 1, LONGEST_RUN_MS)];
    const last = this.#pushes.get(port);
    const isUnderWay = last !== undefined && now < last.until;
    const same = last?.motorId === motor.id && last.direction === direction ? last : undefined;
    const { time, isUnbroken } = this.#clockOf(port);
    const rest = same?.rest.position === position ? same.rest : { position, since: time.ms };
    const restMs = time.ms - rest.since;
    const shouldHaveTurned = (atSpeed: number): boolean => (Math.abs(atSpeed) * restMs) / 1000 >= PROGRESS_DEGREES;
    const isStanding = shouldHaveTurned(speed);
    const throttle = same?.throttle ?? new Throttle(motorTypeOf(motor.driver));
    const forwards = direction / speedStep;
    const reading = {
      ...read,
      isUnbroken,
      travel: position * forwards,
      speed: motor.speed * forwards,
      isStanding,
    };
    const setting = throttle.next({ speed: Math.abs(percent), power, ms: wholeMs }, reading, now);
    const isStuck = isStanding && restMs >= STUCK_MS;
    this.#pushes.set(port, { motorId: motor.id, direction, rest, until: now + wholeMs, isStuck, throttle });
    // The brick calls a speed 0 after 100 ms without a count, and every command begins those anew. So with our renewals
    // it would go on believing in the last speed of a motor that has come to rest.
    const isSpeedStale = shouldHaveTurned(motor.speed);
    return timedRun({
      port,
      power: direction * setting.power,
      speed: setting.isRegulated ? percent : undefined,
      ms: wholeMs,
      sliceMs: setting.ms,
      upTo: upTo !== undefined && Math.abs(upTo - position) <= IN_REACH_DEGREES ? Math.round(upTo) : undefined,
      resets: isUnderWay ? (isSpeedStale ? 'speed' : undefined) : 'polarity',
    });
  }

  #clockOf(port: string): DrivenClock {
    const clock = this.#clocks.get(port) ?? new DrivenClock();
    this.#clocks.set(port, clock);
    return clock;
  }
}
