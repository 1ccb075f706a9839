// A program: prints how long each device's serial link takes to get an answer, with nothing else to wake the process.
import { setTimeout } from 'node:timers/promises';
import { SYSTEM_WIRES } from '#main/devices/microbit/link/wires';
import { getVersions } from '#main/devices/nxt/protocol/general';
import { openSerial } from '#main/devices/nxt/transports/stream';

const GIVE_UP_MS = 3000;

async function timeOf(exchange: () => Promise<unknown>): Promise<number> {
  // By then the first read has found nothing, and waits for the native callback.
  await setTimeout(100);
  const start = performance.now();
  await exchange();
  return performance.now() - start;
}

async function main(path: string): Promise<void> {
  const brick = await openSerial(path);
  const nxt = await timeOf(() => brick.write(getVersions().telegram).then(() => brick.read(GIVE_UP_MS)));
  await brick.close();
  const board = await SYSTEM_WIRES.serial(path);
  const answer = new Promise((resolve, reject) => board.listen(resolve, reject));
  const microbit = await timeOf(() => {
    board.write('?');
    return Promise.race([answer, setTimeout(GIVE_UP_MS)]);
  });
  process.stdout.write(JSON.stringify({ nxt, microbit }), () => process.exit());
}

void main(process.argv[2] ?? '');
