import { parseWire } from '#shared/addresses';
import { addressOf, isDryRun, readAccess } from '#shared/devices/ev3/variables';
import { formatError, toErrorData } from '#shared/errors';
import { adviceOnEv3 } from '#shared/setup/ev3-advice';
import type { CallTool, ClientSide } from '../client-sides';
import { ev3Variables } from './variables';

const TO_LEAVE_DRY_RUN =
  "To drive a real brick with LEGO's firmware, set EV3_CONNECTION=usb, and EV3_DRY_RUN=0 too if that is in a .env file or EV3_DRY_RUN is on. For ev3dev, set EV3_DRY_RUN=0, EV3_HOST and EV3_PASSWORD.";

const check: ClientSide['check'] = async (call) => {
  const { ssh_state, host } = await call('robot_status', {});
  if (ssh_state === 'dry_run') {
    const { usb, problem } = await call('ev3_find_bricks', {});
    const detail = problem ? adviceOnEv3(problem).title : `On USB: ${usb.join(', ')}`;
    return {
      status: 'warning',
      title: 'The EV3 is a dry run, so no brick was contacted',
      detail,
      next: TO_LEAVE_DRY_RUN,
    };
  }
  const listed = await call('list_connected_devices', {}).catch((error: unknown) => {
    if (!parseWire(host ?? '')) throw error;
    return toErrorData(error);
  });
  if ('code' in listed) return { ...adviceOnEv3(listed), next: `${listed.code}: ${listed.message}` };
  const { motors, sensors } = listed;
  const { battery_volts, firmware, left_motor, right_motor, hindrance } = await call('robot_status', {});
  const portsOf = (devices: { port: string | number }[]): string =>
    devices.map(({ port }) => port).join(', ') || 'none';
  const detail = `${firmware ? `firmware ${firmware}; ` : ''}motors ${portsOf(motors)}; sensors ${portsOf(sensors)}; battery ${battery_volts ?? 'unknown'} V`;
  if (hindrance) return { ...adviceOnEv3(hindrance), detail };
  const missing = [left_motor, right_motor].filter((wheel) => !motors.some(({ port }) => port === wheel));
  if (missing.length === 0) return { status: 'ok', title: `The EV3 at ${host} answers`, detail };
  return {
    status: 'warning',
    title: `The EV3 at ${host} has no motor on ${missing.join(' or ')}`,
    detail,
    next: 'Plug the wheels in there, or set EV3_LEFT_MOTOR and EV3_RIGHT_MOTOR.',
  };
};

/** The brick's handshake takes seconds, so it is made before the first call. A failure is only logged. */
async function warmUp(call: CallTool): Promise<void> {
  try {
    const variables = ev3Variables();
    if (isDryRun(variables)) return console.error(`EV3: dry run, so no connection is opened. ${TO_LEAVE_DRY_RUN}`);
    const address = addressOf(readAccess(variables));
    await call('list_connected_devices', {});
    console.error(`EV3: connected to ${address}.`);
  } catch (error) {
    console.error(`EV3: not connected. ${formatError(error)}`);
  }
}

export const clientSide: ClientSide = {
  variables: ev3Variables,
  warmUp,
  check,
};
