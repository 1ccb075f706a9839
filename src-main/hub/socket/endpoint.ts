// How the one hub of a home is elected and found.
//
// A hub listens on a socket of its own, then publishes it as `run/hub-<n>.json`, where n is one more than that of the
// last hub, which it has found dead. Creating that file is atomic and fails if it exists, so of two rivals one wins.
// The newest file is never removed, so nothing is ever cleaned up in a race, and nothing stale is in anyone's way.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { link, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { messageOf, RobotError } from '#shared/errors';
import { tolerate } from '#main/platform/system-errors';

/** macOS allows 104 bytes. */
const LONGEST_SOCKET_PATH = 100;
const SOCKET_NAME = /^robot-[0-9a-f]{12}\.sock$/;

const endpointSchema = z.object({ pid: z.number(), address: z.string(), token: z.string() });
export type Endpoint = z.output<typeof endpointSchema>;

export const runFolder = (home: string): string => join(home, 'run');
const claimFile = (home: string, generation: number): string => join(runFolder(home), `hub-${generation}.json`);

export async function prepareHome(home: string): Promise<void> {
  await mkdir(runFolder(home), { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new RobotError(
      'STORAGE_ERROR',
      `Cannot use ${home} (${messageOf(error)}). Set ROBOT_HOME to a folder that you can write.`,
    );
  });
}

export function createEndpoint(home: string): Endpoint {
  const name = `robot-${randomBytes(6).toString('hex')}.sock`;
  const inHome = join(runFolder(home), name);
  const onDisk = Buffer.byteLength(inHome) <= LONGEST_SOCKET_PATH ? inHome : join(tmpdir(), name);
  const address = process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : onDisk;
  return { pid: process.pid, address, token: randomBytes(32).toString('hex') };
}

/** Newest first. */
async function generations(home: string): Promise<number[]> {
  const names = (await readdir(runFolder(home)).catch(tolerate('ENOENT'))) ?? [];
  return names.flatMap((name) => /^hub-(\d+)\.json$/.exec(name)?.slice(1).map(Number) ?? []).toSorted((a, b) => b - a);
}

async function readClaim(home: string, generation: number): Promise<Endpoint | undefined> {
  const text = await readFile(claimFile(home, generation), 'utf8').catch(tolerate('ENOENT'));
  try {
    return endpointSchema.parse(JSON.parse(text ?? ''));
  } catch {
    return undefined;
  }
}

export interface FoundHub {
  endpoint: Endpoint;
  socket: Socket;
}

async function dial(home: string, generation: number): Promise<FoundHub | undefined> {
  const endpoint = await readClaim(home, generation);
  if (!endpoint) return undefined;
  const socket = connect(endpoint.address);
  const isAlive = await once(socket, 'connect').catch(tolerate('ENOENT', 'ECONNREFUSED', 'ENOTSOCK', 'ECONNRESET'));
  return isAlive && { endpoint, socket };
}

/** Connects to the running hub, if there is one. */
export async function findHub(home: string): Promise<FoundHub | undefined> {
  const [newest = 0] = await generations(home);
  return dial(home, newest);
}

/** Makes `endpoint`, which must be listening, the hub of this home, unless another is. */
export async function claim(home: string, endpoint: Endpoint): Promise<boolean> {
  const [last = 0] = await generations(home);
  const rival = await dial(home, last);
  rival?.socket.destroy();
  if (rival) return false;

  const draft = join(runFolder(home), `draft-${randomBytes(6).toString('hex')}`);
  await writeFile(draft, JSON.stringify({ version: 1, ...endpoint }), { mode: 0o600 });
  const isPublished = await link(draft, claimFile(home, last + 1))
    .then(() => true, tolerate('EEXIST'))
    .finally(() => rm(draft));
  // A slow rival can take a number that a newer hub has already cleaned up.
  const [newest, ...older] = await generations(home);
  if (!isPublished || newest !== last + 1) return false;

  for (const generation of older) {
    const address = (await readClaim(home, generation))?.address ?? '';
    if (process.platform !== 'win32' && SOCKET_NAME.test(basename(address))) await rm(address, { force: true });
    await rm(claimFile(home, generation), { force: true });
  }
  return true;
}
