import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import type { FirmwareProcess } from '../e2e/support/firmware-process';
import type { Sandbox } from '../e2e/support/sandbox';

export interface Tap {
  connection: string;
  /** Gives the time at which such bytes next pass. */
  next(isWanted: (bytes: Buffer) => boolean): Promise<number>;
}

/** Passes the hub's bytes on to the firmware. */
export async function startTap(sandbox: Sandbox, firmware: FirmwareProcess): Promise<Tap> {
  let inspect = (_bytes: Buffer): void => {};
  const server = createServer({ noDelay: true }, (hub) => {
    hub.on('data', (bytes: Buffer) => inspect(bytes));
    const brick = connect({ host: '127.0.0.1', port: firmware.port, noDelay: true });
    hub
      .on('error', () => brick.destroy())
      .pipe(brick)
      .on('error', () => hub.destroy())
      .pipe(hub);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  sandbox.onClose(() => server.close());
  return {
    connection: `tcp://127.0.0.1:${(server.address() as AddressInfo).port}`,
    next: (isWanted) =>
      new Promise((resolve) => {
        inspect = (bytes) => {
          if (isWanted(bytes)) resolve(performance.now());
        };
      }),
  };
}
