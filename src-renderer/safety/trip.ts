import { create } from 'zustand';
import type { TripCause } from '#shared/devices/nxt/protection';
import { brickOf, onFrame } from '../live/store';

/** A trip's age comes in whole seconds. */
const SAME_TRIP_MS = 1500;

export const TRIP_WORDS: Record<TripCause, string> = {
  silence: 'the brick heard nothing from this computer. Check the cable or the distance, and start the move again.',
  button: 'a button on the brick was pressed, which is STOP.',
};

interface TripStore {
  /** The guard's last, on the window's brick. */
  trip?: { cause: TripCause; at: number };
  isDismissed?: boolean;
}

export const useTrip = create<TripStore>(() => ({}));

export function followTrips(): void {
  let connection = '';
  onFrame(({ state, sample }) => {
    if (connection !== state.nxt.connection) useTrip.setState({ trip: undefined });
    connection = state.nxt.connection;
    const last = brickOf(state)?.protection.last_trip;
    if (!last) return;
    const at = sample.at - last.seconds_ago * 1000;
    const { trip } = useTrip.getState();
    if (trip?.cause !== last.cause || Math.abs(trip.at - at) > SAME_TRIP_MS)
      useTrip.setState({ trip: { cause: last.cause, at }, isDismissed: false });
  });
}

export function dismissTrip(): void {
  useTrip.setState({ isDismissed: true });
}
