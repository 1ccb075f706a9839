import { once } from 'node:events';
import { connect } from 'node:net';
import { messageOf, RobotError } from '#shared/errors';
import { streamTransport } from './stream';
import type { Transport } from './transport';

const CONNECT_TIMEOUT_MS = 3000;

export async function openTcp(host: string, port: number): Promise<Transport> {
  const socket = connect({ host: host.replaceAll(/^\[|\]$/g, ''), port, noDelay: true });
  const timeout = AbortSignal.timeout(CONNECT_TIMEOUT_MS);
  try {
    await once(socket, 'connect', { signal: timeout });
  } catch (error) {
    socket.destroy();
    const cause = timeout.aborted ? 'no answer' : messageOf(error) || 'refused';
    throw new RobotError(
      'BRICK_NOT_FOUND',
      `Nothing listens at ${host}:${port} (${cause}). Start the bridge or emulator there, or correct NXT_CONNECTION.`,
    );
  }
  return streamTransport(socket, async () => void socket.destroy());
}
