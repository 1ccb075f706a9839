// Precision by the true shaft angle of the emulated brick, in virtual time.
import { GRID } from '../e2e/support/moves';
import {
  measureBaseline,
  measureGrid,
  measureRandomLoads,
  measureSlowLink,
  settleRatio,
  worstOf,
  type Measured,
} from '../e2e/support/precision';
import { printTable, type Row } from './report';

const RANDOM_MOVES = 400;

const degrees = (value: number): string => `${value.toFixed(1)}°`;
const cells = ({ error, overshoot, settledMs }: { error: number; overshoot: number; settledMs: number }): string =>
  `${error.toFixed(1)} / ${Math.max(0, overshoot).toFixed(1)} / ${(settledMs / 1000).toFixed(2)}`;

function linkRow(what: string, measured: Measured[]): Row {
  const { error, swings, unfinished, overshoot } = worstOf(measured);
  return {
    what,
    ours: `${degrees(error)} (overshoot ${degrees(overshoot)}), ${unfinished} unfinished, ${swings} swings`,
    baseline: '',
    target: 'at most 5°, 0, 2',
    met: error <= 5 && unfinished === 0 && swings <= 2,
  };
}

export async function benchMotion(): Promise<Row[]> {
  const [baseline, grid] = [await measureBaseline(), await measureGrid()];
  console.log('\nEach cell: final error (deg) / overshoot (deg) / seconds to settle, at a 2 ms round trip.');
  printTable(
    ['Load', 'Target', 'Power', 'Forwards', 'Backwards', 'Poll and brake'],
    GRID.map((move, index) => [
      move.loadName,
      String(move.degrees),
      String(move.power),
      ...[grid[2 * index]?.score, grid[2 * index + 1]?.score, baseline[index]].map((score) =>
        score ? cells(score) : '',
      ),
    ]),
  );
  const worst = worstOf(grid);
  const ratio = settleRatio(grid, baseline);
  const loads = worstOf(await measureRandomLoads(RANDOM_MOVES));
  return [
    {
      what: 'Grid, worst final error',
      ours: degrees(worst.error),
      baseline: `${degrees(Math.max(...baseline.map(({ error }) => Math.abs(error))))}, poll and brake`,
      target: 'at most 1°',
      met: worst.error <= 1 && worst.unfinished === 0,
    },
    {
      what: 'Grid, worst overshoot',
      ours: degrees(worst.overshoot),
      baseline: `${degrees(Math.max(...baseline.map(({ overshoot }) => overshoot)))}, poll and brake`,
      target: 'at most 2°',
      met: worst.overshoot <= 2,
    },
    {
      what: 'Grid, time to settle, geometric mean',
      ours: `${ratio.toFixed(2)}x`,
      baseline: '1x, poll and brake',
      target: 'at most 0.55x',
      met: ratio <= 0.55,
    },
    {
      what: `${RANDOM_MOVES} random loads, worst error and overshoot`,
      ours: `${degrees(loads.error)}, ${degrees(loads.overshoot)}, ${loads.unfinished} unfinished`,
      baseline: '',
      target: 'at most 2°, 5°, 0',
      met: loads.error <= 2 && loads.overshoot <= 5 && loads.unfinished === 0,
    },
    linkRow('60 ms round trip, worst error', await measureSlowLink('bluetooth')),
  ];
}
