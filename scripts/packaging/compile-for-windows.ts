import { spawnSync } from 'node:child_process';

const COMPILER = 'x86_64-w64-mingw32-gcc';
const FLAGS = ['-std=c11', '-municode', '-static', '-Os', '-s', '-Wall', '-Wextra', '-Werror'];
const LIBRARIES = ['-lshell32', '-luuid'];

/** A string among the `macros` becomes a wide C string. */
export function compileForWindows(source: string, output: string, macros: Record<string, string | boolean> = {}): void {
  const definitions = Object.entries(macros).map(
    ([name, value]) => `-D${name}=${typeof value === 'string' ? `L${JSON.stringify(value)}` : Number(value)}`,
  );
  const args = [...FLAGS, ...definitions, source, '-o', output, ...LIBRARIES];
  const { error, status, stderr } = spawnSync(COMPILER, args, { encoding: 'utf8' });
  if (error) throw new Error(`Cannot run ${COMPILER} (${error.message}). Install MinGW-w64, and put it on PATH.`);
  if (status !== 0) throw new Error(`${source} does not compile:\n${stderr}`);
}
