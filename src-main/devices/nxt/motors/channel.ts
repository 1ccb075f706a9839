import { MOTOR_PORTS, type MotorPort } from '#shared/devices/nxt/ports';
import { RunStalls } from '#main/robot/stall-watch';
import type { Link, Timed } from '../link/link';
import { BRAKE, COAST, RunState, setOutputState, type OutputSample, type OutputSetting } from '../protocol/outputs';
import { EncoderTrack } from './encoder-track';

/**
 * The furthest that the travel limit lies ahead. Past it, the firmware fades the power over up to 100 more degrees,
 * which keeps the total within 360 and 720.
 */
const LONGEST_REACH = { fast: 220, slow: 560 };
const REACH_SECONDS = { fast: 0.4, slow: 0.9 };
const SHORTEST_REACH = 60;
/** The limit is renewed once it is off by this share of the reach. */
const RENEWAL_SHARE = 0.15;
/** A motor that was cut after so long a silence stays off. After a shorter one it carries on. */
const LONGEST_SILENCE_MS = 1000;
/** Twice what a motor can do. */
const IMPOSSIBLE_DEGREES_PER_MS = 2.2;
const REST_MS = 60;
const STRAINS_FROM_PWM = 35;

/** One motor port: what was last sent to it, what its encoder says, and the travel limit that the brick holds for it. */
export class MotorChannel {
  readonly index: number;
  readonly stalls: RunStalls;
  readonly track = new EncoderTrack();
  /** Counts commands, so that a sample which was asked for before the latest one is not taken for its echo. */
  revision = 0;
  /** Whether the brick has echoed the latest command. */
  isObeying = false;
  /** Whether it has echoed any command of the present motion. */
  hasObeyed = false;
  /** Why the present motion cannot go on, if it cannot. */
  disturbance: string | undefined;
  /** From the latest sample, whoever asked for it. */
  seen: Pick<OutputSample, 'rotationCount' | 'power'> = { rotationCount: 0, power: 0 };
  /** The power that a regulated run stands for, since the brick gets only the PWM of the moment. */
  regulatedPower: number | undefined;
  /** Counts the samples that showed the motor under another command than the hub's. */
  overruled = 0;
  #sent: OutputSetting | undefined;
  #steeredPwm = 0;
  #receivedAt = -Infinity;
  #wasDriving = false;
  /** The firmware's end point as a position, while it is known. */
  #endPoint: number | undefined;

  constructor(
    readonly port: MotorPort,
    private readonly link: Link,
    private readonly isSteeredByGuard: (index: number) => boolean,
    private readonly onCountersCleared: () => void,
  ) {
    this.index = MOTOR_PORTS.indexOf(port);
    this.stalls = new RunStalls(port);
  }

  get position(): number {
    return this.track.latest.position;
  }

  get isAtRest(): boolean {
    return this.track.stillMs >= REST_MS;
  }

  /** Whether the guard on the brick is landing or holding the motor, so that the hub only watches. */
  get isSteered(): boolean {
    return this.isSteeredByGuard(this.index);
  }

  /** The PWM in force, as far as it is known. */
  get pwm(): number {
    return this.#sent?.power ?? this.#steeredPwm;
  }

  /** The direction in which it is pushed hard, or 0. */
  get strain(): number {
    return Math.abs(this.pwm) >= STRAINS_FROM_PWM ? Math.sign(this.pwm) : 0;
  }

  /** `topSpeed`, in degrees per second, sets how far ahead the travel limit lies. */
  drive(power: number, topSpeed: number): void {
    const kind = this.link.isSlow ? 'slow' : 'fast';
    const reach = Math.round(Math.min(LONGEST_REACH[kind], SHORTEST_REACH + topSpeed * REACH_SECONDS[kind]));
    const direction = Math.sign(power);
    const endPoint = this.#endPoint ?? this.#anchor(direction);
    const shift = direction * (this.position - endPoint) + reach;
    if (this.#sent?.power === power && Math.abs(shift) < reach * RENEWAL_SHARE) return;

    // The firmware adds the limit to its end point in 32 bits, so one telegram moves the end point either way and the
    // motor is never without one. Only 0 is special: it means no limit.
    const limit = shift || 1;
    this.#send({ ...BRAKE, power, limit });
    this.#endPoint = endPoint + direction * limit;
  }

  /** These two send only if that is not what the port was last told. */
  brake(): void {
    if (this.#sent !== BRAKE) this.#send(BRAKE);
  }

  coast(): void {
    if (this.#sent !== COAST) this.#send(COAST);
  }

  /** After power 0, the next command makes the firmware drop the counts of one tick. Power 1 brakes just as well. */
  brakeKeepingCounts(): void {
    const { speed = 0, latest } = this.track;
    if (speed === 0 || this.link.clock.now() - latest.at > LONGEST_SILENCE_MS) this.brake();
    else this.drive(-Math.sign(speed), 0);
  }

  beginMotion(): void {
    this.hasObeyed = false;
    this.disturbance = undefined;
  }

  /** Makes the next command go out whatever came before. */
  restate(): void {
    this.#sent = this.disturbance = undefined;
    this.isObeying = false;
  }

  /** The guard has started or ended, which coasts the motor. Its position goes on. */
  noteReset(): void {
    this.#wasDriving = false;
    this.#loseTrack();
  }

  /** Takes note of a command that went out, also one that went to all ports at once. */
  noteCommand(setting: OutputSetting): void {
    this.#sent = setting;
    this.revision++;
    this.isObeying = false;
    if (setting.power === 0) this.#endPoint = undefined;
    if (setting.mode === 0) this.#wasDriving = false;
  }

  observe({ value, sentAt, receivedAt }: Timed<OutputSample>, revision: number): void {
    // A sample that had to be checked with the brick can be overtaken by a later one.
    if (receivedAt < this.#receivedAt) return;
    this.#receivedAt = receivedAt;
    const previous = this.track.latest;
    this.seen = { ...value, power: this.regulatedPower ?? value.power };
    this.#steeredPwm = this.isSteered ? value.power : 0;
    const doubtMs = Math.max(0, receivedAt - sentAt - this.link.roundTripMs) / 2;
    const at = receivedAt - this.link.roundTripMs / 2 - doubtMs;
    const gapMs = at - previous.at + doubtMs + previous.doubtMs;
    this.track.add({ at, doubtMs, position: value.blockCount });

    const jumped = Math.abs(value.blockCount - previous.position) > 20 + gapMs * IMPOSSIBLE_DEGREES_PER_MS;
    const sent = revision === this.revision ? this.#sent : undefined;
    if (jumped || (sent && this.#wasDriving && value.mode === 0)) {
      this.disturbance = 'The brick reset its motors, as it does when a program starts or ends.';
      this.#wasDriving = false;
      this.track.forgetEarlier();
      this.#loseTrack();
      this.onCountersCleared();
    } else if (this.isSteered) {
      this.#loseTrack();
      this.overruled++;
    } else if (sent) this.#checkEcho(sent, value, gapMs);
  }

  #checkEcho(sent: OutputSetting, echo: OutputSample, gapMs: number): void {
    const arrived = echo.power === sent.power && echo.mode === sent.mode && echo.limit === sent.limit;
    const wasCut = arrived && sent.power !== 0 && echo.runState === RunState.idle;
    if (wasCut && gapMs > LONGEST_SILENCE_MS) this.disturbance = 'The link fell silent, so the brick cut the power.';
    if (!arrived) this.overruled++;
    if (!arrived || wasCut) return this.#loseTrack();
    this.isObeying = this.hasObeyed = true;
    this.#wasDriving = sent.mode !== 0;
  }

  #loseTrack(): void {
    this.#sent = this.#endPoint = undefined;
    this.isObeying = false;
  }

  /** A tick without a limit pins the end point to the shaft. It runs at power 1, which turns nothing if left on. */
  #anchor(direction: number): number {
    this.#send({ ...BRAKE, power: direction });
    const ageMs = this.link.clock.now() + this.link.roundTripMs / 2 - this.track.latest.at;
    return Math.round(this.position + ((this.track.speed ?? 0) * ageMs) / 1000);
  }

  #send(setting: OutputSetting): void {
    this.link.post(setOutputState(this.index, setting));
    this.noteCommand(setting);
  }
}
