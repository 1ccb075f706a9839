import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMounts } from './profile-handlers';

const tenths = fc.integer({ min: -9999, max: 9999 }).map((value) => value / 10);
const mounts = fc.uniqueArray(
  fc.record({ port: fc.integer({ min: 1, max: 4 }), ahead_cm: tenths, left_cm: tenths, heading_degrees: tenths }),
  { selector: ({ port }) => port },
);

test('mounts are read as they were written, whatever the spaces', () => {
  fc.assert(
    fc.property(mounts, fc.constantFrom('', ' ', '\r\n'), (written, space) => {
      const entries = written.map(({ port, ahead_cm, left_cm, heading_degrees }) =>
        [port, ahead_cm, left_cm, heading_degrees].join(`:${space}`),
      );
      expect(parseMounts(entries.join(`${space},`))).toEqual(written);
    }),
    { seed: 1 },
  );
});

test.each(['5:1', '4', '4:x', '4:1:2:3:4', '4:1e3', '4:8,4:9', '4:8;1:2'])('%j is refused', (text) => {
  expect(() => parseMounts(text)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }));
});
