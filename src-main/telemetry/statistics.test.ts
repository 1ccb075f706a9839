import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatHeader, formatRow, parseRows } from '#shared/telemetry/rows';
import { Statistics } from './statistics';

const value = fc.option(
  fc.integer({ min: -9999, max: 9999 }).map((tenths) => tenths / 10),
  { nil: undefined },
);

test('the mean is that of a value for every millisecond, and gaps count for nothing', () => {
  const steps = fc.array(fc.tuple(fc.integer({ min: 1, max: 50 }), value), { minLength: 1 });
  fc.assert(
    fc.property(steps, (series) => {
      const statistics = new Statistics();
      const everyMs: number[] = [];
      let at = 0;
      for (const [ms, level] of series) {
        statistics.add(at, level ?? NaN);
        if (level !== undefined) everyMs.push(...Array<number>(ms).fill(level));
        at += ms;
      }
      statistics.add(at, NaN);
      fc.pre(everyMs.length > 0);
      const mean = everyMs.reduce((sum, level) => sum + level, 0) / everyMs.length;
      const figures = { mean: expect.closeTo(mean, 6), min: Math.min(...everyMs), max: Math.max(...everyMs) };
      expect(statistics.figures).toMatchObject(figures);
    }),
    { seed: 1 },
  );
});

test('rows are read as they were written, whatever their channels are called', () => {
  const names = fc
    .tuple(fc.string(), fc.constantFrom('a;b;c', 'a,"b"', 'a\tb'))
    .map((all) => all.map((name) => `x:${name}.`));
  fc.assert(
    fc.property(names, fc.array(fc.tuple(value, value)), (channels, table) => {
      const text = formatHeader(channels) + table.map((values, row) => formatRow(row, values)).join('');
      expect(parseRows(text)).toMatchObject({
        header: channels,
        rows: table.map((values, elapsedMs) => ({ elapsedMs, values: values.map((one) => one ?? NaN) })),
      });
    }),
    { seed: 1 },
  );
});
