import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { MotorPort } from '#shared/devices/nxt/ports';
import { Mutex } from '#main/platform/mutex';
import type { Truth } from './peer';
import { firstMatch, ROOT, type Sandbox } from './sandbox';

export interface FirmwareProcess {
  port: number;
  connection: string;
  control: (request: object) => Promise<Record<string, unknown>>;
  motors: () => Promise<Record<MotorPort, Truth>>;
}

/** The real firmware in real time, in a process of its own that ends with the sandbox. */
export async function startFirmware(sandbox: Sandbox): Promise<FirmwareProcess> {
  const child = sandbox.spawn(process.execPath, [join(ROOT, 'e2e/firmware-brick/cli.mjs'), '--exit-with-stdin']);
  child.stderr.pipe(process.stderr);
  const { port, controlPort } = JSON.parse(await firstMatch(child.stdout, /^\{.*/));
  const socket = connect({ host: '127.0.0.1', port: controlPort, noDelay: true });
  sandbox.onClose(() => socket.destroy());
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  const turns = new Mutex();
  const control: FirmwareProcess['control'] = (request) =>
    turns.run(async () => {
      socket.write(`${JSON.stringify(request)}\n`);
      const response = JSON.parse((await lines.next()).value);
      if (!response.ok) throw new Error(response.error);
      return response;
    });
  const motors = async (): Promise<Record<MotorPort, Truth>> =>
    (await control({ op: 'state' })).motors as Record<MotorPort, Truth>;
  return { port, connection: `tcp://127.0.0.1:${port}`, control, motors };
}

const CM_PER_DEGREE = (Math.PI * 5.6) / 360;

/** Puts a wall ahead of the ultrasonic sensor on port 4, which comes nearer as B and C truly turn. */
export async function placeWall(sandbox: Sandbox, firmware: FirmwareProcess, distanceCm: number): Promise<void> {
  const update = async (): Promise<void> => {
    const { B, C } = await firmware.motors();
    await firmware.control({
      op: 'sensor',
      port: 4,
      type: 'ultrasonic',
      distanceCm: distanceCm - ((B.degrees + C.degrees) / 2) * CM_PER_DEGREE,
    });
  };
  await update();
  let updating = Promise.resolve();
  const timer = setInterval(() => void (updating = updating.then(update)), 25);
  sandbox.onClose(() => {
    clearInterval(timer);
    return updating;
  });
}
