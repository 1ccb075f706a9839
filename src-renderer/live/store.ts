import { create } from 'zustand';
import type { BrickView, NxtView } from '#shared/devices/nxt/view';
import type { ErrorData } from '#shared/errors';
import type { DesktopState } from '#shared/ipc';
import type { LiveFrame, LiveState } from '#shared/live-state';
import { keepUnchanged } from './keep-unchanged';

interface LiveStore {
  state?: LiveState;
  desktop?: DesktopState;
  /** Why there is no state, if the hub cannot be reached. */
  offline?: ErrorData;
}

export const useLive = create<LiveStore>(() => ({}));

const frameListeners = new Set<(frame: LiveFrame) => void>();

/** For what keeps a record. It hears of each frame before the page is drawn. */
export function onFrame(listener: (frame: LiveFrame) => void): void {
  frameListeners.add(listener);
}

export function followHub(): void {
  window.robot.subscribe((event) => {
    if (event.type === 'offline') useLive.setState({ state: undefined, offline: event.error });
    if (event.type !== 'live') return;
    const before = useLive.getState();
    const state = keepUnchanged(before.state, event.frame.state);
    for (const listener of frameListeners) listener({ ...event.frame, state });
    useLive.setState({ state, desktop: keepUnchanged(before.desktop, event.desktop), offline: undefined });
  });
}

export function brickOf(state: LiveState | undefined): BrickView | undefined {
  return state?.nxt.status.kind === 'live' ? state.nxt.status.brick : undefined;
}

/** A part of the connected brick's state. */
export function useBrick<Part>(select: (brick: BrickView) => Part): Part | undefined {
  return useLive(({ state }) => {
    const brick = brickOf(state);
    return brick && select(brick);
  });
}

/** The brick that the person has disconnected, if the hub has it open again. */
export function useReopened(): NxtView['others'][number] | undefined {
  return useLive(({ state }) =>
    state?.nxt.status.kind === 'disconnected'
      ? state.nxt.others.find(({ connection }) => connection === state.nxt.connection)
      : undefined,
  );
}

export function useIsLatched(): boolean {
  return useLive(({ state }) => state?.latched ?? false);
}
