// Shows on a person's own brick that a motor brakes when the computer falls silent.
import { invalidArgument, RobotError } from '#shared/errors';
import { sleep } from '#main/platform/clock';
import { isLimited } from '#main/robot/memory';
import { allowedPower, withMotors } from '#main/robot/motion-call';
import { confirmRest } from '../braking';
import type { Handlers } from './context';

const POWER = 40;
const RUN_MS = 240;
const GIVE_UP_MS = 1000;
const POLL_MS = 5;

export const selfTestHandlers: Handlers<'ev3_test_silence'> = {
  async ev3_test_silence({ port }, context) {
    const { route, memory } = await context.body();
    const { brick, session, robot, clock } = route;
    if (isLimited(memory, port)) throw invalidArgument(`Motor ${port} is a joint with soft limits. Test another.`);
    return withMotors(context, [port], 'bounded', async (driver) => {
      const { lease } = driver.motors;
      driver.motors.haltRuns(true);
      await driver.motors.untilAtRest();
      const motors = (await session.motors('motion')).filter((one) => one.port === port);
      const runs = motors.map((motor) => ({
        motor,
        ms: RUN_MS,
        power: allowedPower(driver, POWER),
        speed: Math.round((allowedPower(driver, POWER) * motor.maxSpeed) / 100),
      }));
      const [from, start] = [motors[0]?.position ?? 0, clock.now()];
      const isRunning = (): boolean => motors.some(({ flags }) => flags.includes('running'));
      const isOwn = (motor: { port: string }): boolean => motor.port === port && !robot.motions.has(port);
      brick.noteRun(start + RUN_MS);
      if (!lease.ending) await session.drive(runs, motors, brick.guardedMotors());
      // Timed from one command's leaving to another's, so that the link's delay is not counted.
      let askedAfterMs: number;
      do {
        await sleep(clock, Math.max(POLL_MS, start + RUN_MS + POLL_MS - clock.now()));
        askedAfterMs = clock.now() - start;
        await session.drive([], motors);
      } while (isRunning() && !lease.ending && clock.now() - start < GIVE_UP_MS);
      const result = { ok: !isRunning(), braked_after_ms: Math.round(askedAfterMs) };
      await session.brake(motors.filter(isOwn));
      const atRest = await confirmRest({ session, lane: 'motion', clock }, isOwn);
      robot.track(session, atRest);
      if (lease.ending) throw new RobotError('CANCELLED', lease.ending.note ?? 'It was stopped.');
      return { ...result, degrees: (atRest.find((one) => one.port === port)?.position ?? from) - from };
    });
  },
};
