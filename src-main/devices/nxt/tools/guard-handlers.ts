import { RobotError } from '#shared/errors';
import type { MotionEnding } from '#main/hub/leases';
import { isLimited } from '#main/robot/memory';
import { clearForMotion, outcomeOf } from '#main/robot/motion-call';
import { StallWatch } from '#main/robot/stall-watch';
import { leaseMotors } from '../body';
import type { Heartbeat } from '../guard/heartbeat';
import type { MotorChannel } from '../motors/channel';
import type { Control, Timing } from '../motors/control';
import { UnregulatedRun } from '../motors/controls/run';
import type { Handlers } from './context';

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

  step(timing: Timing): MotionEnding | undefined {
    const { now } = timing;
    if (now - (this.#startedAt ??= now) < TRIAL.runUpMs) return this.run.step(timing);
    this.silentFrom ??= { at: this.heartbeat.mute(), position: this.channel.position };
    // The travel limit would leave the echo of the power standing.
    if (this.channel.seen.power === 0) this.brakedAt ??= this.channel.track.latest.at;
    return undefined;
  }
}

export const guardHandlers: Handlers<'test_guard'> = {
  async test_guard({ port }, context) {
    const brick = await clearForMotion(context, () => context.brick());
    const { guard, motors } = brick;
    if (isLimited(brick.memory, port))
      throw new RobotError(
        'SOFT_LIMIT',
        `Motor ${port} drives a joint with soft limits. Test a motor that turns freely.`,
      );
    return leaseMotors(brick, context.call, [port], 'bounded', async (lease) => {
      if (!guard.isRunning) throw new RobotError('PROGRAM_NOT_STARTED', brick.protection.note);
      const channel = motors.channels[port];
      const run = new UnregulatedRun(channel, () => motors.capped(TRIAL.power), new StallWatch(port, TRIAL.stallMs));
      const trial = new SilenceTrial(channel, run, guard.heartbeat);
      const plan = { kind: 'moving', controls: () => [trial], timeoutMs: TRIAL.timeoutMs, holdsAfter: false } as const;
      const ending = await motors.start(lease, plan).ended;
      const hasTripped = guard.heartbeat.isClearing;
      guard.heartbeat.unmute();
      await motors.untilAtRest([port]);
      const { silentFrom, brakedAt } = trial;
      if (!silentFrom || brakedAt === undefined || !hasTripped)
        return { ...outcomeOf({ services: context.services, body: {} }, ending, []), ok: false };
      const degrees = Math.abs(channel.position - silentFrom.position);
      return { ok: true, braked_after_ms: Math.round(brakedAt - silentFrom.at), degrees };
    });
  },
};
