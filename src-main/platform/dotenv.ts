// `.env` files. The working folder's may be a stranger's, so each reader names the variables that it takes.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { messageOf } from '#shared/errors';
import { homeFolder } from './home';
import { isSystemError } from './system-errors';

const LARGEST_BYTES = 100_000;
const ENCODING_BY_FIRST_BYTE: Record<number, string> = { 0xff: 'utf-16le', 0xfe: 'utf-16be' };

type Variables = Record<string, string>;

export interface Wanted {
  names: RegExp;
  /** The variable that says where the secrets are sent. */
  address: string;
  defaultAddress?: string;
  secrets: string[];
}

function readText(path: string): string {
  const file = statSync(path);
  // A folder of that name is a Python environment.
  if (file.isDirectory()) return '';
  // Password managers put a pipe there, and waiting for it would hold up a stop.
  if (!file.isFile()) throw new Error('it is not a plain file');
  if (file.size > LARGEST_BYTES) throw new Error(`it has over ${LARGEST_BYTES} bytes`);
  const bytes = readFileSync(path);
  // Windows PowerShell's `>` writes UTF-16.
  return new TextDecoder(ENCODING_BY_FIRST_BYTE[bytes[0] ?? 0]).decode(bytes);
}

/** A blank variable counts as unset. */
function pick(variables: NodeJS.ProcessEnv, names: RegExp): Variables {
  return Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) =>
      names.test(name.toUpperCase()) && value?.trim() ? [[name.toUpperCase(), value]] : [],
    ),
  );
}

function readVariables(path: string, names: RegExp): Variables {
  try {
    return pick(parse(readText(path)), names);
  } catch (error) {
    if (!isSystemError(error, 'ENOENT', 'ENOTDIR')) console.error(`${path} is ignored: ${messageOf(error)}`);
    return {};
  }
}

/** From the environment, else `.env` in the working folder, else the one in the home, since hosts start servers anywhere. */
export function readWithDotenv(
  { names, address, defaultAddress, secrets }: Wanted,
  env: NodeJS.ProcessEnv = process.env,
  folder: string = '.',
): Variables {
  const homeFile = join(homeFolder(env), '.env');
  const [given, near, home] = [
    pick(env, names),
    readVariables(join(folder, '.env'), names),
    readVariables(homeFile, names),
  ];
  const isRedirected = !given[address] && near[address] && near[address] !== (home[address] ?? defaultAddress);
  for (const name of isRedirected ? secrets : []) {
    if (home[name] && !secrets.some((secret) => near[secret] ?? given[secret]))
      console.error(`${name} of ${homeFile} is not used, because .env in this folder sets another ${address}.`);
    delete home[name];
  }
  return { ...home, ...near, ...given };
}
