import type { AddOnCheck } from './add-on-checks';

export const checkEv3: AddOnCheck = async (call) => {
  const { ssh_state, host, left_motor, right_motor } = await call('robot_status', {});
  if (ssh_state === 'dry_run') {
    const next = 'To drive a real brick, set EV3_DRY_RUN=0, EV3_HOST and EV3_PASSWORD.';
    return { status: 'warning', title: 'The EV3 is a dry run, so no brick was contacted', next };
  }
  const { motors, sensors } = await call('list_connected_devices', {});
  const { battery_volts } = await call('robot_status', {});
  const portsOf = (devices: { port: string | number }[]): string =>
    devices.map(({ port }) => port).join(', ') || 'none';
  const detail = `motors ${portsOf(motors)}; sensors ${portsOf(sensors)}; battery ${battery_volts ?? 'unknown'} V`;
  const missing = [left_motor, right_motor].filter((wheel) => !motors.some(({ port }) => port === wheel));
  if (missing.length === 0) return { status: 'ok', title: `The EV3 at ${host} answers`, detail };
  return {
    status: 'warning',
    title: `The EV3 at ${host} has no motor on ${missing.join(' or ')}`,
    detail,
    next: 'Plug the wheels in there, or set EV3_LEFT_MOTOR and EV3_RIGHT_MOTOR.',
  };
};
