import type { BrickView } from '#shared/devices/nxt/view';
import type { Interest, LiveFrame, LiveState } from '#shared/live-state';
import type { Client } from '#main/hub/device';
import type { HubRig } from './rig';

export interface Watching {
  /** May be changed at any time. */
  interest: Interest;
  frames: LiveFrame[];
  state: () => LiveState;
  brick: () => BrickView;
}

/** Watches as the window does, in virtual time, with the dashboard open. */
export async function watchAs({ hub, clock }: HubRig, client: Client): Promise<Watching> {
  const interest: Interest = { dashboard: true, channels: [] };
  const frames: LiveFrame[] = [];
  const send = (frame: LiveFrame): boolean => frames.push(structuredClone(frame)) > 0;
  await clock.run(hub.watch(client, { interest, signal: new AbortController().signal, send }));
  await clock.advance(2000);
  const state = (): LiveState => {
    const latest = frames.at(-1);
    if (!latest) throw new Error('No frame has come');
    return latest.state;
  };
  const brick = (): BrickView => {
    const { status } = state().nxt;
    if (status.kind !== 'live') throw new Error(`The window has no brick: ${JSON.stringify(status)}`);
    return status.brick;
  };
  return { interest, frames, state, brick };
}
