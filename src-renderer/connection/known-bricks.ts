import { KNOWN_BRICKS_KEPT, usePreferences } from '../app/preferences';
import { onFrame } from '../live/store';

/** No scan finds a brick at a typed address, so the picker keeps those that have answered. */
export function keepKnownBricks(): void {
  onFrame(({ state: { nxt } }) => {
    const { connection, status } = nxt;
    const { knownBricks } = usePreferences.getState();
    if (status.kind !== 'live' || !/^(tcp|serial):/.test(connection) || knownBricks[0] === connection) return;
    usePreferences.setState({ knownBricks: [...new Set([connection, ...knownBricks])].slice(0, KNOWN_BRICKS_KEPT) });
  });
}
