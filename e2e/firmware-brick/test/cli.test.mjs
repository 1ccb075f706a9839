// Self-test of the command line and its two ports, in real time.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { setOutput } from '../src/telegrams.mjs';

const CLI = fileURLToPath(new URL('../cli.mjs', import.meta.url));
const frame = (telegram) => Buffer.from([telegram.length, 0, ...telegram]);
const linesOf = (input) => createInterface({ input })[Symbol.asyncIterator]();

async function connect(port) {
  const socket = net.connect({ host: '127.0.0.1', port, noDelay: true });
  await once(socket, 'connect');
  return socket;
}

test('serves telegrams and control requests, then exits with stdin', { timeout: 30_000 }, async (t) => {
  const child = spawn(process.execPath, [CLI, '--port', '0', '--exit-with-stdin'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  t.after(() => child.kill());
  const { port, controlPort } = JSON.parse((await linesOf(child.stdout).next()).value);
  const controlSocket = await connect(controlPort);
  const responses = linesOf(controlSocket);
  const control = async (request) => {
    controlSocket.write(`${typeof request === 'string' ? request : JSON.stringify(request)}\n`);
    return JSON.parse((await responses.next()).value);
  };
  const assertAnswers = async (socket) => {
    for (const byte of frame([1, 0x88])) socket.write(Buffer.from([byte]));
    assert.deepEqual((await once(socket, 'data'))[0], frame([2, 0x88, 0, 124, 1, 29, 1]));
  };

  let data = await connect(port);
  await assertAnswers(data);
  await once((await connect(port)).resume(), 'close'); // a second owner is turned away

  // A last command sent just before closing still arrives, and the port can be reopened at once.
  data.end(frame(setOutput(1, { power: 50, mode: 3, reply: false })));
  data = await connect(port);
  await assertAnswers(data);
  await sleep(100);
  assert.equal((await control({ op: 'state' })).motors.B.pwm, 50);

  assert.deepEqual(await control({ id: 7, op: 'sensor', port: 1, type: 'touch' }), { id: 7, ok: true });
  assert.equal((await control({ op: 'lcd' })).rows.length, 64);
  const badRequests = [
    'not json',
    'null',
    { op: 'toString' },
    { op: 'sensor', port: 0 },
    { op: 'sensor', port: 1, type: 'light', lux: 3 },
    { op: 'load', port: 'A', inertia: -1 },
    { op: 'battery', millivolts: '9' },
    { op: 'button', button: 'up' },
    { op: 'power' },
  ];
  for (const request of badRequests) assert.equal((await control(request)).ok, false, JSON.stringify(request));
  assert.equal((await control({ op: 'state' })).sensors[1].type, 'touch');

  await Promise.all([once(data.resume(), 'close'), control({ op: 'usb', plugged: false })]);
  await control({ op: 'usb', plugged: true });
  while (!(await control({ op: 'state' })).usb.configured) await sleep(20);
  await assertAnswers(await connect(port));

  child.stdin.end();
  assert.deepEqual(await once(child, 'exit'), [0, null]);
});

test('fails plainly on bad arguments or an image that is not firmware', () => {
  for (const args of [['--port', 'x'], ['--nope'], ['--firmware', `${CLI}.missing`], ['--firmware', CLI]]) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
      encoding: 'utf8',
      timeout: 20_000,
    });
    assert.deepEqual([status, stdout], [1, ''], args.join(' '));
    assert.doesNotMatch(stderr, /\n\s+at /);
  }
});
