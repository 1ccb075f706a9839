// A log of an hour on the simulator, in virtual time and on the real disk.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { parseRows } from '#shared/telemetry/rows';
import { diskStore, memoryStore, type Store } from '#main/platform/store';
import { createHubRig } from '../e2e/support/rig';
import type { Row } from './report';

const CHANNELS = ['motor:A', 'motor:B', 'speed:A', 'speed:B', 'pose:x_cm', 'pose:y_cm', 'pose:heading_degrees'];
const INTERVAL_MS = 20;
const MB = 2 ** 20;

function heapBytes(): number {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  return process.memoryUsage().heapUsed;
}

export async function benchLogs(): Promise<Row[]> {
  const folder = await mkdtemp(join(tmpdir(), 'logs-'));
  const [disk, memory] = [diskStore(folder), memoryStore()];
  // Virtual time would run away while the brick waits for a disk, so only the rows go there.
  const storeOf = (name: string): Store => (name.endsWith('.csv') ? disk : memory);
  const store: Store = {
    ...memory,
    write: (name, text) => storeOf(name).write(name, text),
    append: (name, ...rest) => storeOf(name).append(name, ...rest),
    readInPieces: (name) => storeOf(name).readInPieces(name),
  };
  const { join: joinHub, clock, hub } = await createHubRig({}, { store });
  const { call, begin } = joinHub('host', { NXT_CONNECTION: 'sim:open' });
  await call('motor_position', { port: 'A' });
  const { job_id } = await call('log_start', { channels: CHANNELS, interval_ms: INTERVAL_MS, duration_seconds: 3600 });
  const heapAfter = async (minutes: number): Promise<number> => {
    for (let second = 0; second < minutes * 60; second += 10) {
      await clock.advance(10_000);
      await begin('log_summary', { job_id, to_ms: 0 });
    }
    return heapBytes();
  };
  const [early, late] = [await heapAfter(10), await heapAfter(50)];
  const { sample_count } = await call('log_stop', { job_id });

  const delay = monitorEventLoopDelay({ resolution: 1 });
  const timed = async (work: () => Promise<unknown>): Promise<{ seconds: number; stallMs: number }> => {
    delay.reset();
    delay.enable();
    await setTimeout(5);
    const start = performance.now();
    await work();
    const seconds = (performance.now() - start) / 1000;
    await setTimeout(5);
    delay.disable();
    return { seconds, stallMs: delay.max / 1e6 };
  };
  const summary = await timed(() => begin('log_summary', { job_id }));
  const chart = await timed(() => begin('log_chart', { job_id }));
  const whole = await timed(async () => parseRows((await disk.read(`logs/${job_id}.csv`)) ?? ''));
  const without = heapBytes();
  const kept = ((await disk.read(`logs/${job_id}.csv`)) ?? '').split('\n');
  const keptBytes = heapBytes() - without;
  await clock.run(hub.close());
  await rm(folder, { recursive: true });
  const stallMs = Math.max(summary.stallMs, chart.stallMs);
  return [
    {
      what: `The heap's growth from minute 10 to 60 of a log of ${sample_count} rows`,
      ours: `${((late - early) / MB).toFixed(1)} MB`,
      baseline: `${(keptBytes / MB).toFixed(1)} MB, keeping its ${kept.length} lines`,
      target: 'at most 1 MB',
      met: late - early <= MB,
    },
    {
      what: 'Its summary and its chart: time, and the longest hold-up of the hub',
      ours: `${summary.seconds.toFixed(1)} s, ${chart.seconds.toFixed(1)} s, ${stallMs.toFixed(0)} ms`,
      baseline: `${whole.stallMs.toFixed(0)} ms, parsing it at once`,
      target: 'hold-up at most 40 ms',
      met: stallMs <= 40,
    },
  ];
}
