import { RobotError } from '#shared/errors';
import { sleep, type Clock } from '#main/platform/clock';
import type { Lane, Link, Step } from './link/link';
import { DC_MOTORS, MOTORS, parseDoubtfulMotors, parseMotors, READ_DC_MOTORS, READ_MOTORS, type Motor } from './sysfs';

const SAMPLE_MS = 25;
const CONFIRM_MS = 2000;
/** So that a pause of the network is not taken for a motor that turns. */
const LEAST_SAMPLES = 8;
/** An encoder at rest can flicker by one count. */
const AT_REST = { degrees: 1, speed: 20 };

/** Another program may have left ramps set, and with those a stop ramps too. */
export function brakeSteps(folders: string[]): Step[] {
  const settings = { ramp_up_sp: 0, ramp_down_sp: 0, stop_action: 'brake', command: 'stop' };
  return Object.entries(settings).flatMap(([name, value]) =>
    folders.map((folder) => ({ write: `${folder}/${name}`, value, mayFail: true })),
  );
}

/** Those with encoders first, since they are what the hub drives. */
export const BRAKE_EVERY_MOTOR = [MOTORS, DC_MOTORS].flatMap((parent) => brakeSteps([`${parent}/*`]));

const isDriven = ({ flags }: Motor): boolean => flags.includes('running') || flags.includes('holding');

/**
 * Watches braked motors until their encoders show them at rest, and gives all motors as they then are.
 * `isWatched` is asked each time, because a new move may take a motor meanwhile.
 */
export async function confirmRest(
  { link, lane, clock }: { link: Link; lane: Lane; clock: Clock },
  isWatched: (motor: Pick<Motor, 'port'>) => boolean,
): Promise<Motor[]> {
  let before: Motor[] = [];
  let again: Step[] = [];
  const start = clock.now();
  for (let sample = 0; ; sample++) {
    const reply = await link.exchange(lane, [...again, ...READ_MOTORS, ...READ_DC_MOTORS]);
    const [motors, doubtful] = [parseMotors(reply), parseDoubtfulMotors(reply).filter(isWatched)];
    const turning = motors.filter(isWatched).filter((motor) => {
      const moved = Math.abs(motor.position - (before.find(({ folder }) => folder === motor.folder)?.position ?? NaN));
      return isDriven(motor) || !(moved <= AT_REST.degrees) || Math.abs(motor.speed) > AT_REST.speed;
    });
    if (turning.length + doubtful.length === 0) return motors;
    if (sample >= LEAST_SAMPLES && clock.now() - start > CONFIRM_MS) {
      const names = (some: Pick<Motor, 'port'>[]): string => some.map(({ port }) => port).join(' and ');
      const problem =
        turning.length > 0
          ? `Motor ${names(turning)} of the EV3 still turns: a load or a program on the brick moves it.`
          : `Motor ${names(doubtful)} of the EV3 does not show that it has stopped.`;
      throw new RobotError('STOP_UNCONFIRMED', `${problem} Hold the brick's Back button, or switch it off.`);
    }
    before = motors;
    await sleep(clock, SAMPLE_MS);
    again = brakeSteps([...turning.filter(isDriven), ...doubtful].filter(isWatched).map(({ folder }) => folder));
  }
}
