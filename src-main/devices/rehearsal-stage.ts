import { SIMULATED_SENSORS } from '#shared/devices/nxt/ports';
import { RobotError } from '#shared/errors';
import type { SetStage } from '#main/behaviors/rehearsal/stage';
import type { HubServices } from '#main/hub/device';
import { LOADERS } from './index';
import { NxtDevice } from './nxt/device';

const refuse = (): Promise<never> =>
  Promise.reject(new RobotError('ACCESS_DENIED', 'A rehearsal cannot reach a real robot.'));

/** A simulated NXT and logs. No other device loads. */
export const setStage: SetStage = (world, latencyMs) => {
  let device: NxtDevice;
  const nxt = async (services: HubServices): Promise<NxtDevice> => {
    device = await NxtDevice.create(services, { usb: refuse, tcp: refuse, serial: refuse, listSerial: refuse });
    device.parts.simulations.get(world).cable.latencyMs = () => latencyMs;
    return device;
  };
  const refusals = Object.fromEntries(Object.keys(LOADERS).map((name) => [name, refuse]));
  const sensors = SIMULATED_SENSORS.map(({ port, type }) => `${port}:${type}`).join();
  return {
    devices: { ...LOADERS, ...refusals, nxt, logs: LOADERS.logs },
    env: { NXT_CONNECTION: `sim:${world}`, NXT_SENSOR_MAP: sensors },
    robot: () => device.parts.simulations.get(world).brick.robot,
  };
};
