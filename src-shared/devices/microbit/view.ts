import type { ErrorData } from '../../errors';
import type { Program } from './board';

export interface BoardView {
  port: string;
  simulated: boolean;
  program: Program;
  model?: string;
  /** What keeps it from taking commands. */
  busyWith?: string;
  /** The display, as 25 digits. */
  pixels: string;
  /** By channel, without the device's name. */
  values: Record<string, number>;
  outputs: { pin: number; power: number; owner: string }[];
}

export interface MicrobitView {
  /** What the window connects to. */
  choice: string;
  status:
    | { kind: 'unwatched' | 'connecting' | 'disconnected' }
    | { kind: 'failed'; error: ErrorData }
    | { kind: 'live'; board: BoardView };
  /** The ports that the hub has open, for anyone. */
  open: string[];
}
