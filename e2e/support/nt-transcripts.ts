// Traffic recorded from WPILib's own NetworkTables server. The file describes its format.
import { readFileSync } from 'node:fs';

export interface RobotAction {
  op: 'set' | 'get' | 'sub' | 'schema' | 'unpublish';
  name: string;
  type: string;
  value: unknown;
}

export interface TranscriptEvent {
  ms: number;
  kind: 'open' | 'refused' | 'text' | 'binary' | 'ping' | 'close' | 'robot' | 'server-restart';
  conn: string;
  from?: 'client' | 'server';
  path: string;
  offered: string[];
  accepted: string;
  text: string;
  hex: string;
  decoded: [id: number, micros: number, code: number, value: unknown][];
  code: number;
  reason: string;
  action: RobotAction;
  sees?: { exists: boolean; type: string | null; value: unknown };
  persistentFile: string;
}

export const TRANSCRIPTS: { scenarios: { name: string; events: TranscriptEvent[] }[]; wpilog: { hex: string } } =
  JSON.parse(readFileSync(new URL('nt4-transcripts.json', import.meta.url), 'utf8'));

/** A decoded value of the transcripts, as it is on the wire. */
export function toWire(decoded: unknown): unknown {
  if (Array.isArray(decoded)) return decoded.map(toWire);
  const { hex, int64, float }: Record<string, string | undefined> = Object(decoded);
  if (hex !== undefined) return new Uint8Array(Buffer.from(hex, 'hex'));
  return int64 ? BigInt(int64) : float ? Number(float) : decoded;
}
