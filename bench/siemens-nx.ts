import { percentile } from '#shared/numbers';
import { BUILTIN, Studio } from '../e2e/siemens-nx/studio';
import { runToEnd, Sandbox, ROOT } from '../e2e/support/sandbox';
import { ms, type Row } from './report';

const RUNS = 15;

const LONGEST_HOLD_UP_MS = 100;
const BARE_KERNEL = `
  const start = performance.now();
  const cad = await import('replicad');
  cad.setOC(await (await import('replicad-opencascadejs')).default());
  cad.makeBaseBox(20, 10, 12.5).mesh();
  console.log(String(performance.now() - start));`;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function benchSiemensNx(): Promise<Row[]> {
  const sandbox = new Sandbox();
  try {
    const bare = Number(
      (await runToEnd(process.execPath, ['--input-type=module', '-e', BARE_KERNEL], { cwd: ROOT })).stdout,
    );
    const nx = await Studio.open(sandbox, BUILTIN);
    const ping = (): Promise<number> => timed(() => nx.call('nx_status'));
    const other = await sandbox.stdio('driver');
    const read = (): Promise<number> => timed(() => other.call('motor_position', { port: 'A' }));
    await Promise.all([ping(), read()]);
    const idle = await read();
    const extrude = async (): Promise<number> => {
      await nx.newPart();
      const sketch_id = await nx.rectangle();
      return timed(() => nx.call('nx_extrude', { sketch_id, distance: 12.5 }));
    };
    const state = { isLoading: true, slowestRead: 0 };
    const loading = extrude().finally(() => (state.isLoading = false));
    while (state.isLoading) state.slowestRead = Math.max(state.slowestRead, await read());
    const first = await loading;
    const later: number[] = [];
    for (let run = 0; run < RUNS; run++) later.push(await extrude());
    const median = percentile(later, 0.5);
    const baseline = `${ms(bare)}, the bare kernel's first box`;
    return [
      {
        what: 'First built-in solid, with its preview',
        ours: ms(first),
        baseline,
        target: 'at most 2x',
        met: first <= 2 * bare,
      },
      { what: 'Later solids, median', ours: ms(median), baseline, target: 'at most 0.25x', met: median <= bare / 4 },
      {
        what: 'Slowest motor read while the kernel loads',
        ours: ms(state.slowestRead),
        baseline: `${ms(idle)}, idle`,
        target: `under ${LONGEST_HOLD_UP_MS} ms`,
        met: state.slowestRead < LONGEST_HOLD_UP_MS,
      },
    ];
  } finally {
    await sandbox.close();
  }
}
