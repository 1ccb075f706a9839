import { create } from 'zustand';
import type { DeviceName } from '#shared/catalog';
import { FRAME_MS } from '#shared/live-state';
import { brickOf, onFrame } from '../live/store';
import { Samples } from './samples';

export const HISTORY_MS = 20 * 60_000;
const GAP_MS = 500;

/** Whatever the hub has read for the window. */
export const history = new Samples(Math.ceil(HISTORY_MS / FRAME_MS) + 1, GAP_MS);

/** Is 1 in the rows in which a device was simulated. */
export const simulatedColumn = (device: DeviceName): string => `simulated ${device}`;

export const useHistory = create<{ latestAt: number }>(() => ({ latestAt: 0 }));

/** It is of one brick, so that a simulator's curve never runs on into a real one's. */
export function keepHistory(): void {
  let owner: { connection?: string; address?: string } = {};
  onFrame(({ state, sample }) => {
    const { connection } = state.nxt;
    const address =
      brickOf(state)?.info.bluetooth_address ?? (connection === owner.connection ? owner.address : undefined);
    if (connection !== owner.connection || (owner.address && address !== owner.address)) history.clear();
    owner = { connection, address };
    const marks = Object.fromEntries(state.simulated.map((device) => [simulatedColumn(device), 1]));
    history.push(sample.at, { ...sample.values, ...marks });
    useHistory.setState({ latestAt: sample.at });
  });
}
