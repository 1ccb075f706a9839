import { BASIC_PROGRAM } from '../e2e/support/microbit-basic-program';
import { QemuMicrobit } from '../e2e/support/microbit-qemu';
import { built, Sandbox } from '../e2e/support/sandbox';
import { ms, type Row } from './report';
import { medianOf } from './timing';

/** On MicroPython in QEMU, which has no baud rate: a cable adds about 2 ms to each. */
export async function benchMicrobit(): Promise<Row[]> {
  const sandbox = new Sandbox({});
  try {
    const board = await QemuMicrobit.start(sandbox.folder);
    sandbox.onClose(() => board.close());
    sandbox.env.MICROBIT_PORT = board.address;
    const { call } = await sandbox.stdio('bench', {}, [process.execPath, built('microbit-mcp')]);
    await board.load(BASIC_PROGRAM, 'STATUS|ready');
    const basic = await medianOf(9, () => call('get_temperature'));
    const { code, stderr } = await sandbox.cli(['microbit', 'install', '--yes']);
    if (code !== 0) throw new Error(stderr);
    const ours = await medianOf(101, () => call('get_temperature'));
    return [
      {
        what: 'micro:bit get_temperature over MCP, median',
        ours: ms(ours),
        baseline: `${ms(basic)}, a program that reads a byte every 50 ms`,
        target: 'at most a tenth',
        met: ours <= basic / 10,
      },
    ];
  } finally {
    await sandbox.close();
  }
}
