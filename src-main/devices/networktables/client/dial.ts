import { WebSocket } from 'ws';
import { messageOf } from '#shared/errors';
import { LARGEST_FRAME, PROTOCOLS } from '../protocol/frames';
import { formatAddress, type Address } from './target';

const HANDSHAKE_TIMEOUT_MS = 3000;
const RETRY_MS = 250;
const SLOWEST_RETRY_MS = 1000;

export interface Dialing {
  /** Whether the first try should wait, so that a server which keeps hanging up is not hammered. */
  isRetry: boolean;
  onOpen(socket: WebSocket, address: Address): void;
  onFailure(address: Address, why: string): void;
}

/** Keeps trying every address, each at its own pace, until one answers. Gives the function that ends it. */
export function dial(addresses: readonly Address[], identity: string, dialing: Dialing): () => void {
  const sockets = new Set<WebSocket>();
  const timers = new Map<Address, NodeJS.Timeout>();
  const end = (): void => {
    for (const timer of timers.values()) clearTimeout(timer);
    for (const socket of sockets) socket.terminate();
    sockets.clear();
  };
  const later = (address: Address, waitMs: number): void =>
    void timers.set(address, setTimeout(attempt, waitMs, address, waitMs));
  const attempt = (address: Address, waitedMs: number): void => {
    const url = `ws://${formatAddress(address)}/nt/${encodeURIComponent(identity)}`;
    const options = { handshakeTimeout: HANDSHAKE_TIMEOUT_MS, maxPayload: LARGEST_FRAME, perMessageDeflate: false };
    let socket: WebSocket;
    try {
      socket = new WebSocket(url, [PROTOCOLS.v41, PROTOCOLS.v40], options);
    } catch (error) {
      return dialing.onFailure(address, messageOf(error));
    }
    sockets.add(socket);
    socket.on('error', (error: NodeJS.ErrnoException) => {
      if (!sockets.delete(socket)) return;
      dialing.onFailure(address, error.code ?? error.message);
      later(address, Math.min(SLOWEST_RETRY_MS, waitedMs + RETRY_MS));
    });
    socket.once('open', () => {
      sockets.delete(socket);
      end();
      dialing.onOpen(socket, address);
    });
  };
  for (const address of addresses) later(address, dialing.isRetry ? RETRY_MS : 0);
  return end;
}
