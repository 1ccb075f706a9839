// Puts the release timer on a brick, and sees that it starts. No motor is driven without it.
import { hasCode, RobotError } from '#shared/errors';
import { TO_THE_END, type BrickFiles } from './files';
import { TIMER_IMAGE, TIMER_PATH, tryTimer } from './protocol/release-timer';
import type { CommandQueue } from './queue';

const WHAT = 'the small program that lets its motors go after a lost link';

export async function installTimer(files: BrickFiles, queue: CommandQueue): Promise<void> {
  const present = await files.read(TIMER_PATH, TIMER_IMAGE.length + 1, TO_THE_END);
  if (!present?.data.equals(TIMER_IMAGE))
    await files.write(TIMER_PATH, TIMER_IMAGE, undefined, TO_THE_END).catch((error: unknown) => {
      if (!hasCode(error, 'NO_SPACE')) throw error;
      throw new RobotError('NO_SPACE', `The EV3 has no room for ${WHAT}. Delete projects until 400 KB are free.`);
    });
  const [, isRunning] = await queue.ask(tryTimer);
  if (!isRunning)
    throw new RobotError('BRICK_ERROR', `The EV3 did not start ${WHAT}. Restart it, and report this if it stays.`);
}
