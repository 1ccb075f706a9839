import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from './aliases';

export const GUARD_FOLDER = join(root, 'src-main/devices/nxt/guard');

/** By Debian's `nbc`, for LEGO's firmware 1.28 and later. */
export function compileProgram(source: string, language: 'nbc' | 'nxc'): Buffer {
  const folder = mkdtempSync(join(tmpdir(), 'nbc-'));
  try {
    writeFileSync(join(folder, `program.${language}`), source);
    execFileSync('nbc', ['-v=128', '-sm-', '-O=program.rxe', `program.${language}`], { cwd: folder });
    return readFileSync(join(folder, 'program.rxe'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function compileGuard(): Buffer {
  return compileProgram(readFileSync(join(GUARD_FOLDER, 'guard.nbc'), 'utf8'), 'nbc');
}
