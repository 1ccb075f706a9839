// Starting and ending the guard, which the firmware does through its menus.
import { sleep } from '#main/platform/clock';
import type { Link } from '../link/link';
import { Priority } from '../link/request-queue';
import { closeHandle, findFirst } from '../protocol/files';
import { getCurrentProgram, startProgram, stopProgram } from '../protocol/general';
import { readLedger } from '../protocol/guard';
import { CommandMap, ioMapRead, ioMapWrite, Module, SoundMap, UiMap } from '../protocol/io-map';
import { Status, tolerateStatus } from '../protocol/status';
import type { Command } from '../protocol/telegram';
import { GUARD_FILE, isGuardName } from './program-file';

/** Motion waits for all of this, and so does the reading that confirms a stop. */
export const URGENT = { priority: Priority.motion };
const POLL_MS = 3;
const WAIT_MS = { startUp: 6000, menu: 1200, start: 1500, leave: 300, idle: 1500 };

const pressKey = (): Command<void> => ioMapWrite(Module.ui, UiMap.button, Buffer.of(UiMap.leftKey));
const setSoundState = (state: number): Command<void> => ioMapWrite(Module.sound, SoundMap.state, Buffer.of(state));

/** Gives whether it came to hold in time. */
async function until({ clock }: Link, limitMs: () => number, holds: () => Promise<boolean>): Promise<boolean> {
  const start = clock.now();
  while (!(await holds())) {
    if (clock.now() - start > limitMs()) return false;
    await sleep(clock, POLL_MS);
  }
  return true;
}

export async function isGuardRunning(link: Link): Promise<boolean> {
  return isGuardName((await link.request(getCurrentProgram(), URGENT).catch(tolerateStatus(Status.noProgram))) ?? '');
}

/** The state in which the firmware is playing a sound, or undefined if it is not. */
export async function readPlaying(link: Link): Promise<number | undefined> {
  const [flags = 0, , mode = 0] = await link.request(ioMapRead(Module.sound, SoundMap.flags, 3), URGENT);
  if (!(flags & SoundMap.isRunning)) return undefined;
  return mode & SoundMap.isTone ? SoundMap.playingTone : SoundMap.playingFile;
}

/** A start that the menus cannot take now would come later, and reset the motors in the middle of a motion. */
export function untilMenusAreFree(link: Link): Promise<boolean> {
  let limitMs = WAIT_MS.menu;
  return until(
    link,
    () => limitMs,
    async () => {
      const [flags = 0, state = 0, key] = await link.request(ioMapRead(Module.ui, UiMap.flags, 3), URGENT);
      if (state < UiMap.firstMenuState) limitMs = WAIT_MS.startUp;
      if (state === UiMap.lowBatteryState && !key) link.post(pressKey());
      return !(flags & UiMap.isBusy) && state !== UiMap.lowBatteryState;
    },
  );
}

/** A program keeps its file open, with the lowest handle that is free. */
export async function nextFileHandle(link: Link): Promise<number> {
  const { handle } = await link.request(findFirst(GUARD_FILE.name), URGENT);
  link.post(closeHandle(handle));
  return handle;
}

/** Gives whether the guard runs and has opened its ledger. */
export async function launch(link: Link): Promise<boolean> {
  const wasPlaying = await readPlaying(link);
  // The menus wait for a sound to end. Told that there is none, they do not, and it plays on.
  const hideSound = (): void => link.post(setSoundState(SoundMap.idle));
  if (wasPlaying) hideSound();
  link.post(startProgram(GUARD_FILE.name));
  let isSoundHidden = wasPlaying !== undefined;
  const hasStarted = await until(
    link,
    () => WAIT_MS.start,
    async () => {
      if (await isGuardRunning(link)) return (await link.request(readLedger(), URGENT)) !== undefined;
      hideSound();
      isSoundHidden = true;
      return false;
    },
  );
  const playing = isSoundHidden && (await readPlaying(link));
  if (playing) link.post(setSoundState(playing));
  return hasStarted;
}

/** For a guard that has been told to leave. One of another version may not understand, and is stopped. */
export async function untilGone(link: Link): Promise<void> {
  const isGone = async (): Promise<boolean> => !(await isGuardRunning(link));
  const limitMs = (): number => WAIT_MS.leave;
  if (await until(link, limitMs, isGone)) return;
  link.post(stopProgram());
  await until(link, limitMs, isGone);
}

/** After a program, the firmware resets motors and sensors once more: in 0.8 s, or as soon as a key is pressed. */
export async function untilLateResetIsOver(link: Link): Promise<void> {
  let hasPressed = false;
  await until(
    link,
    () => WAIT_MS.idle,
    async () => {
      const [status] = await link.request(ioMapRead(Module.command, CommandMap.programStatus, 1), URGENT);
      // The menus would stay on the guard's file, between its "Run" and its bin.
      if (status === CommandMap.idle) link.post(ioMapWrite(Module.ui, UiMap.state, Buffer.of(UiMap.toMainMenuState)));
      if (status === CommandMap.idle || status === CommandMap.running) return true;
      if (!hasPressed && status !== CommandMap.resetting) link.post(pressKey());
      hasPressed = true;
      return false;
    },
  );
}
