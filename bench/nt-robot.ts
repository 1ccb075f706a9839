// A robot whose every topic counts up at a steady rate. It runs as a process of its own, so that it shares no thread.
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { NtServer } from '#main/devices/networktables/demo/server';
import { realClock, sleep } from '#main/platform/clock';

// A real robot has a processor of its own.
setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
const [topics = 0, hertz = 0, seconds = 0] = process.argv.slice(2).map(Number);
const names = Array.from({ length: topics }, (_, index) => `/Load/${index}`);
const server = await NtServer.start();
const publish = (count: number): void => names.forEach((name) => server.set(name, 'double', count));
publish(0);
console.log(`port ${server.port}`);
await once(process.stdin, 'data');
const start = performance.now();
for (let count = 1; count <= hertz * seconds; count++) {
  await sleep(realClock, Math.max(1, start + (count * 1000) / hertz - performance.now()));
  publish(count);
}
console.log(`took ${(performance.now() - start) / 1000}`);
