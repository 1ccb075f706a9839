// Claude Code's file grows to many megabytes, and parsing it would hold up the app's main thread, which STOP passes through.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { RobotError, type ErrorData } from '#shared/errors';
import type { HostMethod, HostParams, HostResults } from '#shared/setup/hosts';
import { thisMachine, type Machine } from '../machine';

/** The diff of a file that is all one line holds it twice. */
const LONGEST_REPLY = 2 ** 28;

export type HostReply<Method extends HostMethod> = { result: HostResults[Method] } | { error: ErrorData };

/** As `askHosts`, by way of the command line's hidden `hosts request`. */
export async function askHostsInChild<Method extends HostMethod>(
  method: Method,
  params: HostParams<Method>,
  { execPath, distFolder, env }: Machine = thisMachine(),
): Promise<HostResults[Method]> {
  const args = [join(distFolder, 'cli.cjs'), 'hosts', 'request', method, JSON.stringify(params)];
  const options = { env: { ...env, ELECTRON_RUN_AS_NODE: '1' }, windowsHide: true, maxBuffer: LONGEST_REPLY };
  const reply: HostReply<Method> = JSON.parse((await promisify(execFile)(execPath, args, options)).stdout);
  if ('error' in reply) throw new RobotError(reply.error.code, reply.error.message);
  return reply.result;
}
