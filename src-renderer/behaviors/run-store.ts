import { create } from 'zustand';
import type { ToolOutput } from '#shared/catalog';
import { WORLD_NAMES, type WorldName } from '#shared/robot/world';
import { callTool, request, tryTool } from '../live/requests';
import { useLive } from '../live/store';
import { openText, save, useFiles } from './store';

/** The longest that the tools allow. */
const TIMEOUT_SECONDS = 300;
const CALL_ID = 'run-behavior';

/** What the console shows: the hub's latest run, unless something else has happened here since. */
export type Showing =
  | { kind: 'run' }
  | { kind: 'working'; what: string }
  | { kind: 'refused'; message: string }
  | { kind: 'rehearsal'; name: string; result: ToolOutput<'rehearse_behavior'> };

export const useConsole = create<{ showing: Showing }>(() => ({ showing: { kind: 'run' } }));

const show = (showing: Showing): void => useConsole.setState({ showing });

useLive.subscribe((now, before) => {
  if (now.state?.behaviors.run && now.state.behaviors.run.run_id !== before.state?.behaviors.run?.run_id)
    show({ kind: 'run' });
});

/** It waits for the run, so that the run ends with this page. */
export async function run(): Promise<void> {
  const name = useFiles.getState().open;
  if (name === undefined || !(await save())) return;
  show({ kind: 'working', what: 'Starting' });
  const { error } = await tryTool('run_behavior', { name, timeout_seconds: TIMEOUT_SECONDS }, { id: CALL_ID });
  show(error && error.code !== 'BEHAVIOR_FAILED' ? { kind: 'refused', message: error.text } : { kind: 'run' });
}

export function cancelRun(): void {
  void request('cancel', { id: CALL_ID });
}

export async function rehearse(): Promise<void> {
  const files = useFiles.getState();
  const shown = useLive.getState().state?.nxt.connection;
  const world: WorldName = WORLD_NAMES.find((name) => shown === `sim:${name}`) ?? 'default';
  show({ kind: 'working', what: 'Rehearsing' });
  const { result, error } = await tryTool('rehearse_behavior', {
    source: openText(files) ?? '',
    world,
    timeout_seconds: TIMEOUT_SECONDS,
  });
  show(
    result ? { kind: 'rehearsal', name: files.open ?? '', result } : { kind: 'refused', message: error?.text ?? '' },
  );
}

export async function stopRun(run_id: string): Promise<void> {
  await callTool('stop_behavior', { run_id });
}
