import { create } from 'zustand';
import { request } from '../live/store';

/** What the last STOP could not confirm. */
export const useStop = create<{ problems: string[] }>(() => ({ problems: [] }));

export async function stop(): Promise<void> {
  const report = await request('stop', {});
  useStop.setState({ problems: report?.problems ?? [] });
}

export async function release(): Promise<void> {
  await request('release', {});
  useStop.setState({ problems: [] });
}
