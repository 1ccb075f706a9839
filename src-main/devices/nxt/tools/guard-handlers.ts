import { RobotError } from '#shared/errors';
import type { Heartbeat } from '../guard/heartbeat';
import type { MotorChannel } from '../motors/channel';
import type { Control, Ending, Timing } from '../motors/control';
import { UnregulatedRun } from '../motors/controls/run';
import { StallWatch } from '../motors/stall-watch';
import type { Handlers } from './context';
import { outcomeOf, withMotors } from './motion-call';

const TRIAL = { power: 35, runUpMs: 700, stallMs: 600, timeoutMs: 3000 };

/** Drives a motor, then plays dead and only watches what the brick does about it. */
class SilenceTrial implements Control {
  readonly channels: MotorChannel[];
  readonly pauseMs = 5;
  silentFrom: { at: number; position: number } | undefined;
  brakedAt: number | undefined;
  #startedAt: number | undefined;

  constructor(
    private readonly channel: MotorChannel,
    private readonly run: Control,
    private readonly heartbeat: Heartbeat,
  ) {
    this.channels = [channel];
  }

  step(timing: Timing): Ending | undefined {
    const { now } = timing;
    if (now - (this.#startedAt ??= now) < TRIAL.runUpMs) return this.run.step(timing);
    this.silentFrom ??= { at: this.heartbeat.mute(), position: this.channel.position };
    // The travel limit would leave the echo of the power standing.
    if (this.channel.seen.power === 0) this.brakedAt ??= this.channel.track.latest.at;
    return undefined;
  }
}

export const guardHandlers: Handlers<'test_guard'> = {
  test_guard: ({ port }, context) =>
    withMotors(context, [port], 'bounded', async ({ brick, motors, reservation }) => {
      const { guard } = brick;
      if (!guard.isRunning) throw new RobotError('PROGRAM_NOT_STARTED', brick.protection.note);
      const channel = motors.channels[port];
      const run = new UnregulatedRun(channel, () => motors.capped(TRIAL.power), new StallWatch(channel, TRIAL.stallMs));
      const trial = new SilenceTrial(channel, run, guard.heartbeat);
      const plan = { kind: 'moving', controls: () => [trial], timeoutMs: TRIAL.timeoutMs, holdsAfter: false } as const;
      const ending = await motors.start(reservation, plan).ended;
      const hasTripped = guard.heartbeat.isClearing;
      guard.heartbeat.unmute();
      await motors.untilAtRest([port]);
      const { silentFrom, brakedAt } = trial;
      if (!silentFrom || brakedAt === undefined || !hasTripped) return { ...outcomeOf(motors, ending, []), ok: false };
      const degrees = Math.abs(channel.position - silentFrom.position);
      return { ok: true, braked_after_ms: Math.round(brakedAt - silentFrom.at), degrees };
    }),
};
