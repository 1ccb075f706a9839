import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TRIP_CAUSES } from '#shared/devices/nxt/protection';
import { decodeLedger, decodeOrders, decodeStatus, encodeLedger, encodeStatus, LedgerMap, sendOrders } from './guard';

const SEEDED = { seed: 1 };
const perPort = <T>(item: fc.Arbitrary<T>) => fc.array(item, { minLength: 3, maxLength: 3 });
const [byte, word, count, flag] = [fc.nat(255), fc.nat(65_535), fc.integer(), fc.boolean()];
const trip = fc.constantFrom(undefined, ...TRIP_CAUSES);

test('orders arrive as they were sent', () => {
  const aim = fc.record({ target: count, speed: fc.integer({ min: 1, max: 100 }), force: fc.nat(100) });
  const flags = { brakesOnSilence: flag, brakesOnButton: flag, clearsTrip: flag, leaves: flag };
  const times = { lateMs: byte, brakeMs: word, tripMs: word };
  const aims = perPort(fc.option(aim, { nil: undefined }));
  fc.assert(
    fc.property(fc.record({ beat: byte, serial: byte, screen: byte, ...flags, ...times, aims }), (orders) => {
      expect(decodeOrders(sendOrders(orders).telegram.subarray(10))).toEqual(orders);
    }),
    SEEDED,
  );
});

test('a status and a ledger read as they were written', () => {
  const status = fc.record({ trip, steers: perPort(flag), serial: fc.nat(7), ticks: byte });
  const carried = perPort(fc.record({ tachoCount: count, blockCount: count, rotationCount: count }));
  fc.assert(
    fc.property(status, fc.record({ carried, counts: perPort(count), trip, hasLeft: flag }), (one, ledger) => {
      expect([decodeStatus(encodeStatus(one)), decodeLedger(encodeLedger(ledger))]).toEqual([one, ledger]);
    }),
    SEEDED,
  );
});

test("another program's memory is no ledger", () => {
  for (const filling of ['00', 'efbeadde'])
    expect(decodeLedger(Buffer.alloc(LedgerMap.bytes, filling, 'hex'))).toBeUndefined();
});
