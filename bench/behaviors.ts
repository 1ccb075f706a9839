import { percentile } from '#shared/numbers';
import { HubClient } from '#main/client/hub-client';
import { startFirmware } from '../e2e/support/firmware-process';
import { Sandbox, type Host } from '../e2e/support/sandbox';
import { script } from '../e2e/support/scripts';
import { ms, type Row } from './report';
import { medianOf } from './timing';

const CALLS = 2000;
const ROUNDS = 5;
const REHEARSED_SECONDS = 60;

async function benchValidation({ call }: Host): Promise<Row> {
  const lines = Array.from({ length: 50 }, (_, index) => [
    `reading_${index} = robot.read_sensor(4, "ultrasonic")["value"]`,
    `if reading_${index} > ${index} and len([n * 2 for n in range(3)]) == 3:`,
    `    robot.motors_relative(["B", "C"], [40, -40], [${index + 1}, 90], brake=False)`,
    `    print(f"step {reading_${index}}".upper())`,
  ]);
  const validate = (source: string) => () => call('validate_behavior', { source });
  const cold = await medianOf(1, validate(script('pass')));
  const warm = await medianOf(51, validate(script(...lines.flat().slice(0, 199))));
  return {
    what: 'Warm validation of 200 lines, median',
    ours: ms(warm),
    baseline: `${ms(cold)}, the first one`,
    target: 'at most 50 ms',
    met: warm <= 50,
  };
}

/** Against the same calls made one after another on the hub's socket, and, where the link cannot hide it, a call that needs no telegram. */
async function benchRobotCall(sandbox: Sandbox, { call }: Host): Promise<Row[]> {
  const perCall = async (line: string): Promise<number> => {
    await call('submit_behavior', { name: 'loop', source: script(`for _ in range(${CALLS}): ${line}`) });
    return ((await call('run_behavior', { name: 'loop' })).elapsed_seconds * 1000) / CALLS;
  };
  const hub = new HubClient({ name: () => 'bench', role: 'host', env: sandbox.env });
  const direct = async (): Promise<void> => {
    for (let count = 0; count < CALLS; count++)
      await hub.request('call', { tool: 'motor_position', args: { port: 'A' } });
  };
  const [scripted, bare]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    scripted.push(await perCall('robot.motor_position("A")'));
    bare.push((await medianOf(1, direct)) / CALLS);
  }
  hub.disconnect();
  const [ours, baseline, bridge] = [percentile(scripted, 0.5), percentile(bare, 0.5), await perCall('robot.time()')];
  return [
    {
      what: 'Robot call from a script, mean',
      ours: ms(ours),
      baseline: `${ms(baseline)}, straight to the hub`,
      target: 'at most +1 ms',
      met: ours - baseline <= 1,
    },
    {
      what: 'The same with no telegram: robot.time()',
      ours: ms(bridge),
      baseline: '',
      target: 'at most 1 ms',
      met: bridge <= 1,
    },
  ];
}

async function benchRehearsal({ call }: Host, name: string, world: 'default' | 'line'): Promise<Row> {
  const source = (await call('get_behavior', { name })).source.replace(
    /^SECONDS = \d+/m,
    `SECONDS = ${REHEARSED_SECONDS}`,
  );
  const took = await medianOf(ROUNDS, async () => {
    const { ok, elapsed_seconds } = await call('rehearse_behavior', { source, world });
    if (!ok || elapsed_seconds < REHEARSED_SECONDS) throw new Error(`${name} did not last`);
  });
  const speedUp = (REHEARSED_SECONDS * 1000) / took;
  return {
    what: `Rehearsal of 60 s of ${name}, median`,
    ours: `${ms(took)} (${speedUp.toFixed(0)}x)`,
    baseline: '60000 ms, real time',
    target: 'at least 20x',
    met: speedUp >= 20,
  };
}

export async function benchBehaviors(): Promise<Row[]> {
  const sandbox = new Sandbox();
  try {
    const host = await sandbox.stdio();
    const rows = [
      await benchValidation(host),
      await benchRehearsal(host, 'follow_line', 'line'),
      await benchRehearsal(host, 'avoid_obstacles', 'default'),
    ];
    sandbox.env.NXT_CONNECTION = (await startFirmware(sandbox)).connection;
    return [...rows, ...(await benchRobotCall(sandbox, await sandbox.stdio()))];
  } finally {
    await sandbox.close();
  }
}
