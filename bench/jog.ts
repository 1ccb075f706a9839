// The real app on the firmware: from the pointer to the wire, and from a dead page to the wire.
import { setTimeout } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { percentile } from '#shared/numbers';
import { launchDesktop, showPage } from '../e2e/support/desktop';
import { startFirmware } from '../e2e/support/firmware-process';
import { Sandbox } from '../e2e/support/sandbox';
import { ms, type Row } from './report';
import { startTap, type Tap } from './tap';

const PRESSES = 60;
const FREEZES = 10;
const RATE_SECONDS = 5;
/** A SETOUTPUTSTATE for port A, with its length before it and its power after it. */
const SET_A = Buffer.from([12, 0, 0x80, 0x04, 0]);

const powerIn = (bytes: Buffer): number | undefined =>
  bytes.includes(SET_A) ? bytes[bytes.indexOf(SET_A) + SET_A.length] : undefined;

async function timeToWire(tap: Tap, wanted: 'power' | 'stop', act: () => unknown): Promise<number> {
  const seen = tap.next((bytes) => (wanted === 'power' ? Boolean(powerIn(bytes)) : powerIn(bytes) === 0));
  const start = performance.now();
  await act();
  return (await seen) - start;
}

/** How often a second the position on the card of motor A changes. */
function updateRate(page: Page): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    let changes = 0;
    new MutationObserver(() => changes++).observe(document.querySelector('[data-testid=position]'), { subtree: true, characterData: true });
    setTimeout(() => resolve(changes / ${RATE_SECONDS}), ${RATE_SECONDS * 1000});
  })`);
}

export async function benchJog(): Promise<Row[]> {
  const sandbox = new Sandbox();
  try {
    const firmware = await startFirmware(sandbox);
    const sensors = ['touch', 'light', 'color', 'ultrasonic'] as const;
    for (const [index, type] of sensors.entries()) await firmware.control({ op: 'sensor', port: index + 1, type });
    const tap = await startTap(sandbox, firmware);
    sandbox.env.NXT_CONNECTION = tap.connection;
    const { app, page } = await launchDesktop(sandbox);
    await showPage(page, 'Dashboard');
    await page.getByRole('button', { name: 'Hold to run A forwards' }).hover();
    const { call } = await sandbox.stdio('bench');
    for (const [index, type] of sensors.entries()) await call('read_sensor', { port: index + 1, sensor_type: type });

    const [presses, releases, calls, freezes]: [number[], number[], number[], number[]] = [[], [], [], []];
    for (let count = 0; count < PRESSES; count++) {
      calls.push(await timeToWire(tap, 'power', () => call('run_motor', { port: 'A', power: 30 })));
      await call('stop_motor', { port: 'A' });
      await setTimeout(200 + 45 * Math.random());
      presses.push(await timeToWire(tap, 'power', () => page.mouse.down()));
      await setTimeout(150);
      releases.push(await timeToWire(tap, 'stop', () => page.mouse.up()));
      await setTimeout(400);
    }

    await call('run_motor', { port: 'A', power: 50 });
    const rate = await updateRate(page);
    let [queries, queryMs] = [0, performance.now()];
    for (; queries < 50; queries++) await call('query_all_state');
    queryMs = (performance.now() - queryMs) / queries;
    await call('stop_motor', { port: 'A' });

    const pageProcess = await app.evaluate(({ webContents }) => webContents.getAllWebContents()[0]?.getOSProcessId());
    // A page with no process has the id 0, which as a signal's target means our whole group.
    if (!pageProcess) throw new Error('The page has no process to freeze.');
    const timeOfSignal = async (signal: NodeJS.Signals): Promise<number> => {
      await timeToWire(tap, 'power', () => page.mouse.down());
      await setTimeout(400 + 80 * Math.random());
      return timeToWire(tap, 'stop', () => process.kill(pageProcess, signal));
    };
    for (let count = 0; count < FREEZES; count++) {
      freezes.push(await timeOfSignal('SIGSTOP').finally(() => process.kill(pageProcess, 'SIGCONT')));
      await page.mouse.up();
      await setTimeout(500);
    }
    const kill = await timeOfSignal('SIGKILL');

    const [press, freeze] = [percentile(presses, 0.95), Math.max(...freezes)];
    return [
      {
        what: 'Jog press to wire, p95, dashboard live',
        ours: `${ms(press)} (median ${ms(percentile(presses, 0.5))})`,
        baseline: `${ms(percentile(calls, 0.95))}, a host's run_motor`,
        target: 'at most 20 ms',
        met: press <= 20,
      },
      {
        what: 'Frozen page to stop on the wire, worst',
        ours: `${ms(freeze)} (killed: ${ms(kill)})`,
        baseline: `${ms(percentile(releases, 0.95))}, a release, p95`,
        target: 'at most 500 ms',
        met: Math.max(freeze, kill) <= 500,
      },
      {
        what: 'Dashboard, new positions shown, 4 sensors',
        ours: `${rate.toFixed(1)} Hz`,
        baseline: `${(1000 / queryMs).toFixed(1)} Hz, query_all_state in a loop`,
        target: 'at least 20 Hz',
        met: rate >= 20,
      },
    ];
  } finally {
    await sandbox.close();
  }
}
