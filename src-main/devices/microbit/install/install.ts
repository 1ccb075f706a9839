import { PINS } from '#shared/devices/microbit/board';
import { RobotError, toErrorData } from '#shared/errors';
import type { Call, HubServices } from '#main/hub/device';
import type { Board } from '../board';
import { isRestart } from '../link/replies';
import { PROGRAM_FILES } from './program-files';
import { RawRepl } from './raw-repl';

const START_MS = 10_000;
/** A program that is interrupted leaves its pins as they were. As inputs they drive nothing. */
const FREE_PINS = [
  'import microbit as m',
  ...PINS.map((pin) => `try:m.pin${pin}.read_digital()\nexcept ValueError:pass`),
];

export interface Installation {
  installed: boolean;
  /** Where the files that were replaced are now. */
  saved: string[];
}

async function copyFiles(
  repl: RawRepl,
  call: Call,
  { store }: HubServices,
  replace: boolean,
  saved: string[],
): Promise<boolean> {
  call.describeProgress(() => "Reading the board's files", 0.05);
  const changes = [];
  for (const file of PROGRAM_FILES.toReversed()) {
    const present = await repl.readFile(file.name);
    if (present?.equals(file.bytes)) continue;
    if (file.name === 'main.py' && present?.length && !replace) return false;
    changes.unshift({ ...file, present });
  }
  const folder = `microbit-backups/${new Date().toISOString().replaceAll(/[:.]/g, '-')}`;
  for (const { name, present } of changes) {
    if (!present?.length) continue;
    await store.write(`${folder}/${name}`, present);
    saved.push(store.locate(`${folder}/${name}`));
  }
  for (const [index, { name, bytes }] of changes.entries()) {
    call.describeProgress(() => `Writing ${name}`, (index + 0.5) / changes.length);
    await repl.writeFile(name, bytes);
  }
  return true;
}

/** Nothing on the board changes before all that will be replaced is on disk. */
export async function install(
  board: Board,
  call: Call,
  services: HubServices,
  replace: boolean,
): Promise<Installation> {
  const { link, session, outputs } = board;
  const saved: string[] = [];
  const work = async (): Promise<boolean> => {
    const repl = new RawRepl(link, call.signal);
    let isInstalled = false;
    try {
      await repl.enter();
      for (const statement of FREE_PINS) await repl.run(statement);
      isInstalled = await copyFiles(repl, call, services, replace, saved);
    } finally {
      // The person's own program may drive motors, so it does not start while STOP is latched.
      repl.leave(isInstalled || !services.isLatched());
    }
    if (isInstalled) await link.next(isRestart, START_MS);
    return isInstalled;
  };
  try {
    await outputs.stopAll('The person is installing the board program.').catch(() => {});
    const installed = await session.alone('being set up', work, call.signal);
    if (!installed || (await session.identify(call.signal)) === 'full') return { installed, saved };
    throw new RobotError(
      'BOARD_ERROR',
      'The program was copied, but does not start. Send any program from python.microbit.org to renew MicroPython, and install again.',
    );
  } catch (error) {
    if (saved.length === 0) throw error;
    const { code, message } = toErrorData(error);
    throw new RobotError(code, `${message} What was on the board is saved as ${saved.join(', ')}.`);
  }
}
