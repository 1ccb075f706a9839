import { once } from 'node:events';
import { promisify } from 'node:util';
import ssh2, { type Client, type ClientChannel } from 'ssh2';
import { percentile } from '#shared/numbers';
import { Ev3Peer, PASSWORD } from '../e2e/support/ev3-peer';
import { built, Sandbox } from '../e2e/support/sandbox';
import { ms, type Row } from './report';

const RUNS = 41;
const WARM_UP_RUNS = 10;
/** The least that Python could do for a command: it imports no library, over a connection that is open already. */
const PYTHON = `python3 -c "print(open('/sys/class/power_supply/lego-ev3-battery/voltage_now').read())"`;

async function execPython(client: Client): Promise<void> {
  const channel = await promisify<string, ClientChannel>(client.exec.bind(client))(PYTHON);
  const [code] = await once(channel.resume(), 'close');
  if (code !== 0) throw new Error(`The baseline needs /usr/bin/python3, and ended with ${code}`);
}

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** From an MCP client, through ev3-mcp and the hub, to OpenSSH on loopback. */
export async function benchEv3(): Promise<Row[]> {
  const peer = await Ev3Peer.start();
  const sandbox = new Sandbox({ ...peer.env, EV3_HOST: `127.0.0.1:${peer.sshdPort}` });
  const ssh = new ssh2.Client();
  try {
    ssh.connect({ host: '127.0.0.1', port: peer.sshdPort, username: 'robot', password: PASSWORD }).setNoDelay(true);
    await once(ssh, 'ready');
    const { call } = await sandbox.stdio('bench', {}, [process.execPath, built('ev3-mcp')]);
    const times: Record<string, number[]> = {};
    const note = (what: string, time: number): number => (times[what] ??= []).push(time);
    for (let run = 0; run < WARM_UP_RUNS + RUNS; run++) {
      note('python', await timeOf(() => execPython(ssh)));
      note('ev3_battery, whole call', await timeOf(() => call('ev3_battery')));
      note('ev3_read_sensor, whole call', await timeOf(() => call('ev3_read_sensor', { port: 4 })));
      const calls: Promise<unknown>[] = [];
      const untilKernel = (tool: 'move_forward' | 'stop'): Promise<number> =>
        timeOf(() => {
          calls.push(call(tool));
          return once(peer.kernel.motors.C, tool === 'stop' ? 'stop' : 'run-timed');
        });
      note('move_forward, until the kernel has it', await untilKernel('move_forward'));
      await call('ev3_battery');
      note('stop, until the kernel has it', await untilKernel('stop'));
      await Promise.all(calls);
    }
    const median = (runs: number[]): number => percentile(runs.slice(WARM_UP_RUNS), 0.5);
    const { python = [], ...commands } = times;
    return Object.entries(commands).map(([what, runs]) => ({
      what: `EV3 ${what}, median`,
      ours: `${ms(median(runs))} (${(median(runs) / median(python)).toFixed(2)}x)`,
      baseline: `${ms(median(python))}, one SSH exec of Python`,
      target: 'at most 0.2x',
      met: median(runs) <= median(python) / 5,
    }));
  } finally {
    ssh.destroy();
    await sandbox.close();
    await peer.close();
  }
}
