import type { Socket } from 'node:net';

/** JSON objects, one per line. A peer that sends anything else, or a line past `mostCharacters`, is cut off. */
export function readMessages(socket: Socket, mostCharacters: number, onMessage: (message: unknown) => void): void {
  let pending = '';
  socket.setEncoding('utf8');
  // Every error is followed by `close`, which is where both ends react.
  socket.on('error', () => {});
  socket.on('data', (chunk: string) => {
    const [first = '', ...rest] = chunk.split('\n');
    const lines = [pending + first, ...rest];
    pending = lines.pop() ?? '';
    try {
      if (pending.length > mostCharacters) throw new RangeError('line too long');
      for (const line of lines) onMessage(JSON.parse(line));
    } catch {
      socket.destroy();
    }
  });
}

export function writeMessage(socket: Socket, message: object): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}
