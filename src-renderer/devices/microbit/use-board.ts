import type { BoardView, MicrobitView } from '#shared/devices/microbit/view';
import { callTool } from '../../live/requests';
import { useLive } from '../../live/store';

/** Undefined until the hub has loaded the device. */
export function useMicrobit<Part>(select: (view: MicrobitView) => Part): Part | undefined {
  return useLive(({ state }) => state?.microbit && select(state.microbit));
}

export function useBoard<Part>(select: (board: BoardView) => Part): Part | undefined {
  return useMicrobit(({ status }) => (status.kind === 'live' ? select(status.board) : undefined));
}

export function connectTo(port: string | undefined): void {
  void callTool('microbit_watch', { port });
}
