import { createInterface } from 'node:readline/promises';
import { DEVICE_NAMES } from '#shared/catalog';
import { RobotError } from '#shared/errors';
import type { ClientIdentity } from '#shared/hub-protocol';
import { HubClient } from '#main/client/hub-client';

export const CLIENT_NAME = `command line ${process.pid}`;

export interface Presence {
  iAmPresent?: boolean;
}

export async function withHub(role: ClientIdentity['role'], work: (hub: HubClient) => Promise<void>): Promise<void> {
  // The command line can call any tool.
  const hub = new HubClient({ name: () => CLIENT_NAME, role, devices: DEVICE_NAMES });
  await work(hub).finally(() => hub.disconnect());
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** For what only a person who can see the robot may decide. Throws unless they agree. */
export async function confirmInPerson(question: string, { iAmPresent }: Presence): Promise<void> {
  if (iAmPresent) return;
  if (!process.stdin.isTTY) {
    throw new RobotError(
      'ACCESS_DENIED',
      'Only a person who can see the robot may do this. That person runs it at a terminal, or adds --i-am-present.',
    );
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new RobotError('CANCELLED', 'Nothing was changed.');
}
