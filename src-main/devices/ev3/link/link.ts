// The way to a brick's sysfs, over SSH or to the dry run's simulator.

/** A path may hold `*`. */
export type Step =
  /** Gives the first line, or the rest of the line that begins with `key`. */
  | { read: string; key?: string }
  /** A write that fails ends the exchange, unless it `mayFail`. */
  | { write: string; value: string | number; mayFail?: boolean }
  /** A program and its arguments. */
  | { run: string[]; inBackground?: boolean }
  /** A process group that gets SIGINT, if it is still there. */
  | { interrupt: number }
  /** The `command` files that get `stop` when the connection closes. */
  | { stopOnHangUp: string[] };

/** Each has a shell of its own, so that a stop waits for nothing, and a move for no sensor or sound. */
export const LANES = ['stop', 'motion', 'query', 'sound'] as const;
export type Lane = (typeof LANES)[number];

export interface Reply {
  /** By path. A file that cannot be read is left out. */
  files: Map<string, string>;
  /** The file or program at which the exchange ended. */
  failed?: string;
}

export interface Link {
  readonly isOpen: boolean;
  /** The same for every connection to one brick until it restarts, and for no other brick. */
  readonly identity?: string;
  /** The brick's own, which lasts. */
  readonly serialNumber?: string;
  /** The steps leave before it returns. It rejects only with DISCONNECTED. */
  exchange(lane: Lane, steps: Step[]): Promise<Reply>;
  speak(text: string): Promise<void>;
  /** Interrupts the speech, or else the program of the sound lane. */
  hush(): Promise<void>;
  close(): void;
}
