// The built product in real time: the SDK's client, the stdio entry, a windowless hub, TCP, and the firmware.
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { MOTOR_PORTS } from '#shared/devices/nxt/ports';
import { percentile } from '#shared/numbers';
import { HubClient } from '#main/client/hub-client';
import { frame } from '#main/devices/nxt/protocol/framing';
import { ALL_MOTORS, BRAKE, getOutputState, setOutputState } from '#main/devices/nxt/protocol/outputs';
import { withoutReply } from '#main/devices/nxt/protocol/telegram';
import { startFirmware, type FirmwareProcess } from '../e2e/support/firmware-process';
import { runToEnd, Sandbox, type Host } from '../e2e/support/sandbox';
import { ms, type Row } from './report';
import { startTap } from './tap';
import { medianOf } from './timing';

const CALLS = 1500;
const STOPS = 300;
const MEGABYTE = 1e6;
export const STOP_ON_THE_WIRE = frame(withoutReply(setOutputState(ALL_MOTORS, BRAKE)));
const SENSORS = ['touch', 'light', 'color', 'ultrasonic'];
const EIGHT_SOURCES = [
  'battery_mv',
  ...MOTOR_PORTS.map((port) => `motor:${port}`),
  ...SENSORS.map((type, index) => `sensor:${index + 1}:${type}`),
];

async function benchCall(sandbox: Sandbox, firmware: FirmwareProcess): Promise<Row> {
  const socket = connect({ host: '127.0.0.1', port: firmware.port, noDelay: true });
  const request = frame(getOutputState(0).telegram);
  const bare = await medianOf(CALLS, () => {
    socket.write(request);
    return once(socket, 'data');
  });
  await once(socket.end(), 'close');
  const { call } = await sandbox.stdio('bench', { NXT_CONNECTION: firmware.connection });
  const ours = await medianOf(CALLS, () => call('motor_position', { port: 'A' }));
  await sandbox.cli(['hub', 'stop']);
  return {
    what: 'Tool call, median',
    ours: `${ms(ours)} (+${ms(ours - bare)})`,
    baseline: `${ms(bare)}, bare telegram`,
    target: 'at most +2 ms',
    met: ours - bare <= 2,
  };
}

/** The first motion on a brick also puts the guard there, which the stops are not to catch halfway. */
export async function startGuard({ call }: Host): Promise<void> {
  await call('move_motor_relative', { port: 'A', power: 60, degrees: 10, brake: false });
}

function refuseStillMotor(): void {
  throw new Error('A move was not under way at the stop');
}

export async function stopLatency(
  { call }: Host,
  nextStop: () => Promise<number>,
  isBusy: boolean,
  onStillMotor = refuseStillMotor,
): Promise<number> {
  const moves = (isBusy ? MOTOR_PORTS : []).map((port) =>
    call('move_motor_relative', { port, power: 60, degrees: 90_000 }),
  );
  if (isBusy) await setTimeout(80 + 40 * Math.random());
  const onWire = nextStop();
  const start = performance.now();
  await call('emergency_stop');
  const results = await Promise.all(moves);
  if (results.some(({ reason, travelled_ticks }) => reason !== 'stopped' || travelled_ticks === 0)) onStillMotor();
  return (await onWire) - start;
}

async function benchStopAndMemory(sandbox: Sandbox, firmware: FirmwareProcess): Promise<Row[]> {
  for (const [index, type] of SENSORS.entries()) await firmware.control({ op: 'sensor', port: index + 1, type });
  const tap = await startTap(sandbox, firmware);
  const nextStop = (): Promise<number> => tap.next((bytes) => bytes.includes(STOP_ON_THE_WIRE));
  const host = await sandbox.stdio('bench', { NXT_CONNECTION: tap.connection });
  await startGuard(host);
  const observer = new HubClient({ name: () => 'observer', role: 'host', env: sandbox.env });
  const [idle, busy, memory]: [number[], number[], number[]] = [[], [], []];
  for (let count = 0; count < STOPS / 3; count++) idle.push(await stopLatency(host, nextStop, false));
  const { job_id } = await host.call('log_start', { channels: EIGHT_SOURCES, interval_ms: 10, duration_seconds: 300 });
  for (let count = 0; count < STOPS; count++) {
    busy.push(await stopLatency(host, nextStop, true));
    memory.push((await observer.request('status', {})).residentBytes / MEGABYTE);
  }
  if ((await host.call('log_status', { job_id })).state !== 'running') throw new Error('The log did not last');
  observer.disconnect();

  const emptyNode = Number((await runToEnd(process.execPath, ['-p', 'process.memoryUsage.rss()'])).stdout) / MEGABYTE;
  const [p99, peak] = [percentile(busy, 0.99), Math.max(...memory)];
  return [
    {
      what: 'Stop call to wire, p99, 3 moves + log of 8',
      ours: `${ms(p99)} (median ${ms(percentile(busy, 0.5))})`,
      baseline: `${ms(percentile(idle, 0.99))}, idle link`,
      target: 'at most 10 ms',
      met: p99 <= 10,
    },
    {
      what: 'Windowless hub meanwhile, peak RSS',
      ours: `${peak.toFixed(0)} MB`,
      baseline: `${emptyNode.toFixed(0)} MB, empty Node`,
      target: 'under 100 MB',
      met: peak < 100,
    },
  ];
}

export async function benchLink(): Promise<Row[]> {
  const sandbox = new Sandbox();
  try {
    const firmware = await startFirmware(sandbox);
    return [await benchCall(sandbox, firmware), ...(await benchStopAndMemory(sandbox, firmware))];
  } finally {
    await sandbox.close();
  }
}
