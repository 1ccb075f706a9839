import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const block = (id: string, code: number): string[] => [
  `Instanz-ID:                 ${id}`,
  'Gerätebeschreibung:         Unbekanntes Gerät',
  'Status:                     Problem',
  `Problemcode:                ${code} (0x${code.toString(16).toUpperCase()}) [CM_PROB_FAILED_INSTALL]`,
  'Problemstatus:              0xC0000490',
  '',
];

/** Puts a German pnputil under `systemRoot`. The returned function gives the brick a problem code, or none. */
export function fakePnputil(systemRoot: string): (code: number | undefined) => void {
  const program = join(systemRoot, 'System32', 'pnputil.exe');
  mkdirSync(join(systemRoot, 'System32'), { recursive: true });
  writeFileSync(program, '#!/bin/sh\n[ "$*" = "/enum-devices /problem" ] && cat "$0.txt"\n', { mode: 0o755 });
  return (code) => {
    const brick = code === undefined ? [] : block('USB\\VID_0694&PID_0002\\001653000001', code);
    const lines = ['Microsoft-PnP-Hilfsprogramm', '', ...block('USB\\VID_1234&PID_5678\\5&2A', 10), ...brick];
    writeFileSync(`${program}.txt`, lines.join('\r\n'), 'latin1');
  };
}
