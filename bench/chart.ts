// The real app's chart. Its history is filled faster than time passes, with noise, which is the hardest to draw.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setTimeout } from 'node:timers/promises';
import type { CDPSession } from '@playwright/test';
import type { IpcEvent } from '#shared/ipc';
import { FRAME_MS } from '#shared/live-state';
import { percentile } from '#shared/numbers';
import { launchDesktop, showPage, type Desktop } from '../e2e/support/desktop';
import { Sandbox } from '../e2e/support/sandbox';
import { ms, type Row } from './report';

const FULL_HISTORY = Math.ceil((20 * 60_000) / FRAME_MS);
const FRAMES_AT_ONCE = 500;
const TRACED_MS = 10_000;
const MEGABYTE = 1e6;
const CHANNELS = [
  ...['motor', 'speed', 'power'].flatMap((kind) => ['A', 'B', 'C'].map((port) => `${kind}:${port}`)),
  'sensor:2:light',
  'sensor:4:ultrasonic',
  'battery_mv',
];

/** Puts noise and a clock of its own into every frame. Gives the function that sends more of them. */
async function takeOverFrames({ app, page }: Desktop): Promise<(count: number) => Promise<void>> {
  const repeat = await app.evaluateHandle(
    ({ webContents }, { channels, frameMs }) => {
      const [contents] = webContents.getAllWebContents();
      if (!contents) throw new Error('There is no page');
      const send = contents.send.bind(contents);
      let at = Date.now();
      let latest: [string, IpcEvent] | undefined;
      contents.send = (channel, event: IpcEvent): void => {
        if (event.type !== 'live') return send(channel, event);
        latest = [channel, event];
        const values = Object.fromEntries(
          channels.map((name, index) => [name, Math.round(100 * Math.sin(at / 60_000 + index) + 30 * Math.random())]),
        );
        send(channel, { ...event, frame: { ...event.frame, sample: { at: (at += frameMs), values } } });
      };
      return (count: number): void => {
        for (let index = 0; index < count; index++) if (latest) contents.send(...latest);
      };
    },
    { channels: CHANNELS, frameMs: FRAME_MS },
  );
  await setTimeout(500);
  return async (count) => {
    for (let sent = 0; sent < count; sent += FRAMES_AT_ONCE) {
      await repeat.evaluate((send, batch) => send(batch), FRAMES_AT_ONCE);
      await page.evaluate('new Promise((resolve) => requestAnimationFrame(resolve))');
    }
  };
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
}

/** All that the page's main thread does from one drawing to the next: messages, React, canvas, layout and paint. */
async function workPerFrame(session: CDPSession): Promise<number[]> {
  const events: TraceEvent[] = [];
  const collect = ({ value }: { value: unknown[] }): void => void events.push(...(value as TraceEvent[]));
  session.on('Tracing.dataCollected', collect);
  await session.send('Tracing.start', {
    traceConfig: {
      includedCategories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'],
      excludedCategories: ['*'],
    },
  });
  await setTimeout(TRACED_MS);
  await Promise.all([
    new Promise((resolve) => session.once('Tracing.tracingComplete', resolve)),
    session.send('Tracing.end'),
  ]);
  session.off('Tracing.dataCollected', collect);

  const drawings = events.filter(({ name }) => name === 'FireAnimationFrame');
  const tasks = events.filter(
    ({ name, pid, tid }) => name === 'RunTask' && pid === drawings[0]?.pid && tid === drawings[0].tid,
  );
  const work = [0];
  for (const { ts, dur = 0 } of tasks.toSorted((a, b) => a.ts - b.ts)) {
    work.push((work.pop() ?? 0) + dur / 1000);
    if (drawings.some((drawing) => drawing.ts >= ts && drawing.ts < ts + dur)) work.push(0);
  }
  if (work.length < 20) throw new Error(`Only ${work.length} frames were drawn`);
  return work.slice(2, -1);
}

async function pageMemory(session: CDPSession): Promise<number> {
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize + embedderHeapUsedSize) / MEGABYTE;
}

/** uPlot as it comes, given all the rows for each frame. */
const PLAIN_UPLOT = `{
  const times = Array.from({ length: ${FULL_HISTORY} }, (_, row) => row);
  const columns = Array.from({ length: ${CHANNELS.length} }, (_, index) => times.map((row) => Math.round(100 * Math.sin(row / 1333 + index) + 30 * Math.random())));
  const holder = document.querySelector('.page');
  const plot = new uPlot({ width: 1000, height: 560, legend: { show: false }, series: [{}, ...columns.map(() => ({ stroke: 'teal' }))] }, [times, ...columns], holder);
  holder.prepend(plot.root);
  const draw = () => {
    for (const column of columns) column.push(column.shift());
    plot.batch(() => plot.setData([times, ...columns]));
    setTimeout(() => requestAnimationFrame(draw), ${FRAME_MS});
  };
  draw();
}`;

export async function benchChart(): Promise<Row[]> {
  const sandbox = new Sandbox();
  try {
    const desktop = await launchDesktop(sandbox);
    const { page } = desktop;
    await showPage(page, 'Telemetry');
    await page.getByRole('button', { name: 'Channels' }).click();
    for (const name of ['Power A', 'Power B', 'Power C', 'Light 2', 'Distance 4', 'Battery'])
      await page.getByRole('checkbox', { name }).check();
    await page.keyboard.press('Escape');
    const session = await page.context().newCDPSession(page);
    const feed = await takeOverFrames(desktop);
    await feed(FULL_HISTORY);
    const latest = await workPerFrame(session);
    await page.getByRole('button', { name: 'Show all' }).click();
    await page.getByText('20 min 0 s').waitFor();
    const whole = await workPerFrame(session);
    const full = await pageMemory(session);
    await feed(2 * FULL_HISTORY);
    const later = await pageMemory(session);

    await showPage(page, 'Settings');
    await page.evaluate(
      `${readFileSync(createRequire(import.meta.url).resolve('uplot/dist/uPlot.iife.js'), 'utf8')};${PLAIN_UPLOT}`,
    );
    const plain = await workPerFrame(session);
    const frameRow = (shown: string, work: number[]): Row => ({
      what: `Chart, work per frame, p95, 12 series, ${shown}`,
      ours: `${ms(percentile(work, 0.95))} (median ${ms(percentile(work, 0.5))})`,
      baseline: `${ms(percentile(plain, 0.95))}, plain uPlot with 20 min`,
      target: 'under 16 ms',
      met: percentile(work, 0.95) < 16,
    });
    return [
      frameRow('30 s of 20 min', latest),
      frameRow('all 20 min', whole),
      {
        what: "The page's memory after 60 min of frames",
        ours: `${later.toFixed(1)} MB`,
        baseline: `${full.toFixed(1)} MB, after 20 min`,
        target: 'flat, within 5 %',
        met: later <= 1.05 * full,
      },
    ];
  } finally {
    await sandbox.close();
  }
}
