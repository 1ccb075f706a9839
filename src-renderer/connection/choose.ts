import { dropAllSteps } from '../jog/steps';
import { showMessage } from '../live/messages';
import { callTool, request } from '../live/requests';
import { brickOf, useLive } from '../live/store';

let started: { connection?: string; program: string } | undefined;

/** The hub does not know who started a program on the brick. */
export function noteStartedProgram(program: string): void {
  started = { connection: useLive.getState().state?.nxt.connection, program };
}

useLive.subscribe(({ state }, before) => {
  if (brickOf(before.state)?.program && brickOf(state)?.program === null) started = undefined;
});

/** Nothing that the window began goes on out of sight. The hub ends its moves and its behavior. Gives whether it worked. */
export async function chooseBrick(connection: string): Promise<boolean> {
  const { state } = useLive.getState();
  const left = state?.nxt.connection;
  if (left !== connection) dropAllSteps();
  if (started && left !== connection && started.connection === left && brickOf(state)?.program === started.program) {
    const { program } = started;
    started = undefined;
    // If it cannot be stopped, the person had better keep looking at it.
    if (!(await callTool('stop_program', {}))) return false;
    showMessage({ kind: 'done', text: `${program} was stopped on the brick that you left.` });
  }
  return (await request('choose', { connection })) !== undefined;
}
