// Real MicroPython for the micro:bit V1 in QEMU, with its serial port on loopback.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { Mutex } from '#main/platform/mutex';

/** The processor's own numbers. */
const GPIO = { a: 17, b: 26, pin1: 2, pin2: 1 };
const GPIO_OUT = '0x50000504';
const TICKER_WIDTH = '0x40008508';
const TICKER_COMPARE = '0x4000854c';
/** QEMU has no thermometer, and reading it hangs. These words of Debian's build point it at constants in flash. */
const THERMOMETER_PATCH = [
  { address: 0x2a34, from: 0x4000c000, to: 0x2ce78 },
  { address: 0x2a38, from: 0x4000c0fc, to: 0x2cf74 },
];
export const PATCHED_CELSIUS = 21;

function patchedFirmware(): string {
  const files = execFileSync('dpkg', ['-L', 'firmware-microbit-micropython'], { encoding: 'utf8' }).split('\n');
  const lines = readFileSync(files.find((file) => file.endsWith('.hex')) ?? 'no hex', 'ascii').split(/\r?\n/);
  for (const { address, from, to } of THERMOMETER_PATCH) {
    const index = lines.findIndex((line) => line.startsWith(`:10${(address & ~15).toString(16).toUpperCase()}00`));
    const record = Buffer.from(lines[index]?.slice(1) ?? '', 'hex');
    const offset = 4 + (address & 15);
    if (index < 0 || record.readUInt32LE(offset) !== from) throw new Error('This is another build of MicroPython');
    record.writeUInt32LE(to, offset);
    record[record.length - 1] = -record.subarray(0, -1).reduce((sum, byte) => sum + byte) & 255;
    lines[index] = `:${record.toString('hex').toUpperCase()}`;
  }
  return lines.join('\n');
}

async function listen(): Promise<[Server, number]> {
  const server = createServer({ noDelay: true }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return [server, (server.address() as AddressInfo).port];
}

export class QemuMicrobit {
  /** All that the board has sent. */
  output = '';
  readonly #turn = new Mutex();
  readonly #answers: AsyncIterator<string>;
  readonly #tickerWatch = setInterval(() => void this.#narrowTicker().catch(() => {}), 100);
  #cable: Socket | undefined;

  private constructor(
    private readonly qemu: ChildProcess,
    private readonly serial: Socket,
    private readonly qtest: Socket,
    private readonly plug: Server,
    readonly port: number,
  ) {
    this.#answers = createInterface({ input: qtest })[Symbol.asyncIterator]();
    for (const socket of [serial, qtest]) socket.on('error', () => {});
    serial.on('data', (bytes) => {
      this.output += bytes.toString('latin1');
      this.#cable?.write(bytes);
    });
    plug.on('connection', (cable) => {
      this.unplug();
      this.#cable = cable.on('data', (bytes) => serial.write(bytes)).on('error', () => {});
    });
  }

  static async start(folder: string): Promise<QemuMicrobit> {
    const hex = join(folder, 'micropython.hex');
    writeFileSync(hex, patchedFirmware());
    const [[serial, serialPort], [qtest, qtestPort], plug] = await Promise.all([listen(), listen(), listen()]);
    const qemu = spawn(
      'qemu-system-arm',
      [
        ...'-M microbit -accel tcg -display none -monitor stdio -qtest-log /dev/null'.split(' '),
        ...['-device', `loader,file=${hex}`, '-serial', `tcp:127.0.0.1:${serialPort},nodelay=on`],
        ...['-qtest', `tcp:127.0.0.1:${qtestPort},nodelay=on`],
      ],
      { stdio: ['pipe', 'ignore', 'inherit'] },
    );
    const accepted = Promise.all([once(serial, 'connection'), once(qtest, 'connection')]);
    await once(qemu, 'spawn');
    const [[serialSocket], [qtestSocket]] = await accepted;
    serial.close();
    qtest.close();
    const board = new QemuMicrobit(qemu, serialSocket, qtestSocket, ...plug);
    await board.untilOutput('>>> ');
    return board;
  }

  get address(): string {
    return `tcp://127.0.0.1:${this.port}`;
  }

  /** Types past the product, and waits for the answer. */
  async type(text: string, answer: string): Promise<string> {
    const from = this.output.length;
    this.serial.write(text);
    await this.untilOutput(answer, from);
    return this.output.slice(from);
  }

  /** Puts a main.py on the board by way of its prompt, and starts it. */
  async load(source: string, firstWords: string): Promise<void> {
    await this.type('\x03\x02', '>>> ');
    await this.type('\x01', 'exit\r\n>');
    const pieces =
      Buffer.from(source, 'latin1')
        .toString('hex')
        .match(/.{1,24}/g) ?? [];
    const writes = pieces.map((hex) => `f.write(b'${hex.replaceAll(/../g, '\\x$&')}')`);
    for (const code of ["f=open('main.py','wb')", ...writes, 'f.close()']) await this.type(`${code}\x04`, '\x04\x04>');
    await this.type('\x02\x04', firstWords);
  }

  async untilOutput(text: string, from = 0): Promise<void> {
    for (let tries = 0; !this.output.includes(text, from); tries++) {
      if (tries > 500) throw new Error(`The board never said ${text}, but:\n${this.output.slice(from)}`);
      await setTimeout(10);
    }
  }

  async setInput(name: keyof typeof GPIO, level: 0 | 1): Promise<void> {
    await this.#ask(`set_irq_in /machine/nrf51 unnamed-gpio-in ${GPIO[name]} ${level}`);
  }

  async isHigh(name: keyof typeof GPIO): Promise<boolean> {
    return ((Number(await this.#ask(`readl ${GPIO_OUT}`)) >> GPIO[name]) & 1) === 1;
  }

  async reset(): Promise<void> {
    const from = this.output.length;
    this.qemu.stdin?.write('system_reset\n');
    await this.untilOutput('\n', from);
  }

  unplug(): void {
    this.#cable?.destroy();
    this.#cable = undefined;
  }

  async close(): Promise<void> {
    clearInterval(this.#tickerWatch);
    this.unplug();
    this.plug.close();
    if (this.qemu.exitCode === null && this.qemu.kill('SIGKILL')) await once(this.qemu, 'exit');
  }

  #ask(command: string): Promise<string> {
    return this.#turn.run(async () => {
      this.qtest.write(`${command}\n`);
      const answer = String((await this.#answers.next()).value);
      if (!answer.startsWith('OK')) throw new Error(`${command}: ${answer}`);
      return answer.slice(3);
    });
  }

  /** On a busy host the firmware's 6 ms timer misses its mark and waits 17 s for a wrap. With 16 bits it does not. */
  async #narrowTicker(): Promise<void> {
    if (Number(await this.#ask(`readl ${TICKER_WIDTH}`)) === 0) return;
    await this.#ask(`writel ${TICKER_WIDTH} 0`);
    await this.#ask(`writel ${TICKER_COMPARE} 0`);
  }
}
