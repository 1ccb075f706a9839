import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MOTOR_PORTS } from '#shared/nxt/ports';
import { Cable } from '#main/devices/nxt/transports/cable';
import { sleep } from '#main/platform/clock';
import { boot } from '../firmware-brick/index.mjs';
import type { Peer, PeerFactory, Stimulus } from './peer';

const NO_REPLY = 0x80;
const ENUMERATION_MS = 200;
const START_UP_MS = 5000;
const ECHO_SOURCE = `task main() {
  string text;
  while (true) {
    if (ReceiveRemoteString(MAILBOX1, true, text) == NO_ERR) SendResponseString(MAILBOX1, text);
    Wait(5);
  }
}`;

export function compileNxc(source: string): Buffer {
  const folder = mkdtempSync(join(tmpdir(), 'nxc-'));
  try {
    writeFileSync(join(folder, 'program.nxc'), source);
    execFileSync('nbc', ['-v=128', '-O=program.rxe', 'program.nxc'], { cwd: folder });
    return readFileSync(join(folder, 'program.rxe'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function toSettings(stimulus: Stimulus): { type: string } & Record<string, unknown> {
  if (stimulus.type === 'light') return { type: 'light', reflected: stimulus.percent };
  if (stimulus.type === 'sound') return { type: 'sound', dba: stimulus.percent };
  if (stimulus.type !== 'color') return stimulus;
  return {
    type: 'color',
    red: stimulus.color === 'RED' ? 200 : 30,
    green: 40,
    blue: stimulus.color === 'BLUE' ? 200 : 30,
  };
}

export type FirmwareBrick = Awaited<ReturnType<typeof boot>>;

/** The real firmware on the emulated brick. `emulator` gives it caught up with the clock. */
export const firmwarePeer = (async (clock): Promise<Peer & { emulator(): FirmwareBrick }> => {
  const brick = await boot();
  const offset = brick.now - clock.now();
  const emulator = (): FirmwareBrick => {
    brick.advance(Math.max(0, clock.now() + offset - brick.now));
    return brick;
  };
  const cable = new Cable(
    {
      receive(telegram) {
        if (!emulator().usb.configured) return { doneAt: clock.now() };
        if (telegram.readUInt8(0) & NO_REPLY) {
          brick.send(telegram);
          return { doneAt: clock.now() };
        }
        return { reply: brick.exchange(telegram) ?? undefined, doneAt: brick.now - offset };
      },
    },
    clock,
  );
  return {
    cable,
    emulator,
    echoProgram: () => compileNxc(ECHO_SOURCE),
    motor(port) {
      const { degrees = NaN, degreesPerSecond = NaN, pwm = NaN } = emulator().motors[MOTOR_PORTS.indexOf(port)] ?? {};
      return { degrees, degreesPerSecond, pwm };
    },
    setLoad: (port, load) => emulator().setLoad(port, load),
    setSensor: (port, stimulus) => emulator().setSensor(port as 1, toSettings(stimulus)),
    setBattery: (millivolts) => emulator().setBattery({ millivolts }),
    pressEnter: (ms) => emulator().pressButton('enter', ms),
    screenRows: () => emulator().lcd.rows(),
    unplug() {
      emulator().setUsb({ plugged: false });
      cable.unplug();
    },
    async plug() {
      emulator().setUsb({ plugged: true });
      await sleep(clock, ENUMERATION_MS);
      cable.plug();
    },
    async powerCycle() {
      cable.unplug();
      emulator().powerOff();
      brick.powerOn();
      await sleep(clock, START_UP_MS);
      cable.plug();
    },
  };
}) satisfies PeerFactory;
