// A swerve robot that drives a figure of eight, with a flywheel to tune.
import { NT_LOOPBACK } from '#shared/devices/networktables/view';
import { clamp, roundTo, toDegrees, wrapDegrees } from '#shared/numbers';
import type { Address } from '../client/target';
import { NtServer } from './server';

const LOOP_SECONDS = 0.02;
const DASHBOARD = '/SmartDashboard/';
/** Where the wheels are, in metres from the middle. */
const CORNERS = [
  [0.3, 0.3],
  [0.3, -0.3],
  [-0.3, 0.3],
  [-0.3, -0.3],
] as const;
const CONTROL_BITS = { enabled: 1, driverStation: 32 };
const SCHEMAS = {
  Translation2d: 'double x;double y',
  Rotation2d: 'double value',
  Pose2d: 'Translation2d translation;Rotation2d rotation',
  SwerveModuleState: 'double speed;Rotation2d angle',
};

function packDoubles(values: number[]): Buffer {
  const bytes = Buffer.alloc(8 * values.length);
  for (const [index, value] of values.entries()) bytes.writeDoubleLE(value, 8 * index);
  return bytes;
}

/** Publishes the inputs, and gives the function that runs one loop. */
function createRobot(server: NtServer): () => void {
  for (const [name, text] of Object.entries(SCHEMAS)) server.addSchema(`struct:${name}`, text);
  server.set('/Demo/enabled', 'boolean', true);
  server.set(`${DASHBOARD}max_speed`, 'double', 2);
  server.set(`${DASHBOARD}Shooter/target_rpm`, 'double', 3000);
  server.set(`${DASHBOARD}Shooter/gain`, 'double', 2);
  server.set(`${DASHBOARD}auto_mode`, 'string', 'figure of eight');
  const input = (name: string, most: number): number => clamp(Number(server.get(DASHBOARD + name)) || 0, 0, most);
  const show = (name: string, value: number): void => server.set(DASHBOARD + name, 'double', roundTo(value, 3));
  let [x, y, heading, travelled, speed, rpm] = [8, 4, 0, 0, 0, 0];
  return () => {
    const isEnabled = server.get('/Demo/enabled') === true;
    const target = isEnabled ? input('Shooter/target_rpm', 6000) : 0;
    const push = (target - rpm) * input('Shooter/gain', 40);
    rpm += push * LOOP_SECONDS;
    speed += clamp((isEnabled ? input('max_speed', 5) : 0) - speed, -0.1, 0.1);
    travelled += speed * LOOP_SECONDS;
    // This much swing of the heading closes the figure.
    const turnRate = (2.405 / 3) * Math.cos(travelled / 3) * speed;
    heading += turnRate * LOOP_SECONDS;
    x += speed * Math.cos(heading) * LOOP_SECONDS;
    y += speed * Math.sin(heading) * LOOP_SECONDS;
    const modules = CORNERS.flatMap(([ahead, left]) => {
      const [forward, sideways] = [speed - turnRate * left, turnRate * ahead];
      return [Math.hypot(forward, sideways), Math.atan2(sideways, forward)];
    });
    server.set('/FMSInfo/FMSControlData', 'int', CONTROL_BITS.driverStation + (isEnabled ? CONTROL_BITS.enabled : 0));
    server.set('/Drive/Pose', 'struct:Pose2d', packDoubles([x, y, heading]));
    server.set('/Drive/Modules', 'struct:SwerveModuleState[]', packDoubles(modules));
    server.set(`${DASHBOARD}Shooter/at_speed`, 'boolean', target > 0 && Math.abs(target - rpm) < 50);
    show('Shooter/rpm', rpm);
    show('gyro_angle', wrapDegrees(toDegrees(heading)));
    show('left_speed', speed - turnRate * 0.3);
    show('right_speed', speed + turnRate * 0.3);
    show('battery_voltage', 12.6 - 0.3 * speed - 0.2 * Math.abs(turnRate) - clamp(push / 4000, 0, 3));
  };
}

async function startDemo(): Promise<{ port: number; stop: () => void }> {
  const server = await NtServer.start();
  const loop = createRobot(server);
  loop();
  const timer = setInterval(loop, LOOP_SECONDS * 1000);
  return {
    port: server.port,
    stop: () => {
      clearInterval(timer);
      void server.close();
    },
  };
}

let running: ReturnType<typeof startDemo> | undefined;
let users = 0;

/** The window and the hosts share one robot, which runs while anyone has it. */
export async function borrowDemo(): Promise<{ address: Address; giveBack: () => void }> {
  users++;
  const { port, stop } = await (running ??= startDemo());
  const giveBack = (): void => {
    if (--users > 0) return;
    running = undefined;
    stop();
  };
  return { address: { host: NT_LOOPBACK, port }, giveBack };
}
