import { expect, test } from 'vitest';
import { VirtualClock } from '#main/platform/virtual-clock';
import { getBatteryLevel, getVersions, keepAlive, messageWrite, stopSound } from '../protocol/general';
import { Opcode } from '../protocol/telegram';
import { SimulatedBrick } from '../simulator/simulated-brick';
import { Cable } from '../transports/cable';
import { Link } from './link';
import { Priority } from './request-queue';

async function openLink() {
  const clock = new VirtualClock();
  const brick = new SimulatedBrick('open', 0);
  const seen: number[] = [];
  const cable = new Cable(
    {
      receive: (telegram, at) => {
        seen.push(telegram.readUInt8(1));
        return brick.receive(telegram, at);
      },
    },
    clock,
  );
  const link = await clock.run(Link.open(cable.open(), clock));
  seen.length = 0;
  return { clock, cable, link, seen };
}

test('a post passes the queue, and the queue goes by priority', async () => {
  const { clock, link, seen } = await openLink();
  const requests = [
    link.request(getVersions()),
    link.request(getBatteryLevel(), { priority: Priority.background }),
    link.request(keepAlive(), { priority: Priority.stop }),
  ];
  link.post(stopSound());
  await clock.run(Promise.all(requests));
  expect(seen).toEqual([Opcode.getVersions, Opcode.stopSound, Opcode.keepAlive, Opcode.getBatteryLevel]);
});

test('a stream of urgent requests does not starve the others', async () => {
  const { clock, link, seen } = await openLink();
  const flood = async () => {
    for (let count = 0; count < 50; count++) await link.request(keepAlive(), { priority: Priority.motion });
  };
  await clock.run(
    Promise.all([flood(), flood(), flood(), link.request(getBatteryLevel(), { priority: Priority.background })]),
  );
  expect(seen.indexOf(Opcode.getBatteryLevel)).toBeLessThan(10);
});

test('a command that is unsafe to repeat is sent once, whether its reply is late or lost', async () => {
  const { clock, cable, link, seen } = await openLink();
  const send = () => clock.run(link.request(messageWrite(0, Buffer.from('x'))));
  cable.faults.push({ kind: 'delay', ms: 800 });
  await expect(send()).rejects.toMatchObject({ code: 'NO_PROGRAM' });
  cable.faults.push({ kind: 'drop' });
  await expect(send()).rejects.toMatchObject({ code: 'REPLY_LOST' });
  expect(seen.filter((opcode) => opcode === Opcode.messageWrite)).toHaveLength(2);
});

test('a request that is cancelled in the queue never leaves', async () => {
  const { clock, link, seen } = await openLink();
  const cancel = new AbortController();
  const requests = Promise.allSettled([
    link.request(getVersions()),
    link.request(keepAlive(), { signal: cancel.signal }),
  ]);
  cancel.abort();
  expect((await clock.run(requests)).map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  expect(seen).toEqual([Opcode.getVersions]);
});

test('a brick that falls silent fails everything that waits, within seconds', async () => {
  const { clock, cable, link } = await openLink();
  cable.faults.push(...Array.from({ length: 20 }, () => ({ kind: 'drop' }) as const));
  const results = await clock.run(Promise.allSettled([link.request(getVersions()), link.request(keepAlive())]), 4000);
  expect(results).toMatchObject([{ reason: { code: 'DISCONNECTED' } }, { reason: { code: 'DISCONNECTED' } }]);
  expect(link.isOpen).toBe(false);
});
