import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'dotenv';
import { messageOf } from '#shared/errors';
import { homeFolder } from './home';
import { isSystemError } from './system-errors';

function readVariables(path: string): Record<string, string> {
  try {
    const bytes = readFileSync(path);
    // Windows PowerShell's `>` writes UTF-16.
    return parse(new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes));
  } catch (error) {
    // A folder of that name is a Python environment.
    if (!isSystemError(error, 'ENOENT', 'EISDIR', 'ENOTDIR')) console.error(`${path} is ignored: ${messageOf(error)}`);
    return {};
  }
}

/** Of `.env` in the working folder, then of the one in the home folder, since hosts start servers anywhere. */
export function readDotenv(env: NodeJS.ProcessEnv = process.env, folder: string = '.'): Record<string, string> {
  return { ...readVariables(join(homeFolder(env), '.env')), ...readVariables(resolve(folder, '.env')) };
}

/** A variable that is set already wins. */
export function loadDotenv(): void {
  for (const [name, value] of Object.entries(readDotenv())) process.env[name] ??= value;
}
