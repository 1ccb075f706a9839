import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

/**
 * Gives what the script printed, and rejects at its first error. A script holds cmdlets only, which a school's
 * constrained language mode allows, and no double quote to be lost on the way. Text reaches it in `env`.
 */
export async function runPowerShell(
  systemRoot: string,
  script: string,
  env: NodeJS.ProcessEnv,
  timeout: number,
): Promise<string> {
  const powerShell = join(systemRoot, 'System32', 'WindowsPowerShell', 'v1.0', 'powershell.exe');
  const args = ['-NoProfile', '-NonInteractive', '-Command', `$ErrorActionPreference = 'Stop'; ${script}`];
  const running = promisify(execFile)(powerShell, args, { env, windowsHide: true, timeout });
  running.child.stdin?.end();
  return (await running).stdout;
}
