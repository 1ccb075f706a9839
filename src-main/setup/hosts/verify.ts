import { isAbsolute } from 'node:path';
import { invalidArgument } from '#shared/errors';
import type { HostTarget, HostVerification } from '#shared/setup/hosts';
import { shakeHands } from '#main/mcp/handshake';
import type { Machine } from '../machine';
import { launchOf } from './entry';
import { openRegistration } from './registration';

/** Starts what the host's file says, and not what was meant to be written there. */
export async function verifyHost(target: HostTarget, machine: Machine): Promise<HostVerification> {
  const { host, file, entry = {} } = await openRegistration(target, machine);
  const { command, args, env, cwd } = launchOf(host, entry);
  if (!command) throw invalidArgument(`${file.path} has no entry that starts this server. Add the host first.`);
  // Only the host knows what a relative folder, or one with its own variables in it, stands for.
  const handshake = await shakeHands({ command, args, env, ...(cwd && isAbsolute(cwd) && { cwd }) });
  return { host: target.host, file: file.path, command, args, ...handshake };
}
