import { cancelRun } from '../behaviors/run-store';
import { cancelLeashed } from '../jog/leash';
import { dropAllSteps } from '../jog/steps';
import { showMessage } from '../live/messages';
import { callTool, ROUTINE } from '../live/requests';
import { brickOf, useLive } from '../live/store';

let started: { connection?: string; program: string } | undefined;

/** The hub does not know who started a program on the brick. */
export function noteStartedProgram(program: string): void {
  started = { connection: useLive.getState().state?.nxt.connection, program };
}

useLive.subscribe(({ state }, before) => {
  if (brickOf(before.state)?.program && brickOf(state)?.program === null) started = undefined;
});

/** Gives false if it may still be running. */
async function stopOwnProgram(): Promise<boolean> {
  const { state } = useLive.getState();
  const own = started;
  started = undefined;
  if (!own || own.connection !== state?.nxt.connection || own.program !== brickOf(state)?.program) return true;
  if (!(await callTool('stop_program', {}))) return false;
  showMessage({ kind: 'done', text: `${own.program} was stopped on the brick that you left.` });
  return true;
}

/** Nothing that the window began goes on out of sight. Gives whether the brick is now the window's. */
export async function chooseBrick(connection: string): Promise<boolean> {
  const isLeaving = useLive.getState().state?.nxt.connection !== connection;
  if (isLeaving) dropAllSteps();
  if (isLeaving && !(await stopOwnProgram())) return false;
  if (!(await callTool('choose_brick', { connection }, ROUTINE))) return false;
  // The hub has ended what was under way, but not a call that is still waiting for a slow link to open.
  if (isLeaving) {
    cancelLeashed();
    cancelRun();
  }
  return true;
}
