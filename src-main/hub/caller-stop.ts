// A stop tool that reaches every robot that its caller can move.
import { MANIFESTS, type DeviceName } from '#shared/catalog';
import { formatError } from '#shared/errors';
import type { ToolResult } from '#shared/tools/definition';
import type { OtherStop } from '#shared/tools/other-stops';
import { within, type Clock } from '#main/platform/clock';
import type { Call, RobotStop } from './device';
import type { LoadedDevices } from './loaded-devices';
import { combineStops } from './stop-reports';

/** Reading a device's code blocks the thread, so the brake that is under way gets this long first. */
const HEAD_START_MS = 250;

export interface CallerStop {
  call: Call;
  note: string;
  /** The tool's own device, whose handler gives the result. */
  own: DeviceName;
  /** All that the caller can move. A name that this hub does not know is passed over. */
  reach: ReadonlySet<string>;
}

/** Only a robot with such a stop of its own can be moving without this hub: by its program, or for a hub that died. */
const isWorthLoading = (name: DeviceName): boolean =>
  Object.values(MANIFESTS[name].tools).some(({ stops }) => stops === 'every_robot');

/** On every device that is loaded, the first telegrams leave before this returns. */
export async function stopEveryRobot(
  devices: LoadedDevices,
  clock: Clock,
  { call, note, own, reach }: CallerStop,
): Promise<ToolResult> {
  const ownStop = Promise.allSettled([devices.use(own, (device) => device.run(call, {}))]);

  const stopOther = async (name: DeviceName): Promise<RobotStop[]> => {
    if (!devices.names.includes(name)) await within(clock, HEAD_START_MS, ownStop);
    if (!devices.names.includes(name) && !isWorthLoading(name)) return [];
    return devices.use(name, async (device) => (await device.stopFor?.(call, note)) ?? []);
  };
  const others = [...reach]
    .filter((device): device is DeviceName => device !== own && Object.hasOwn(MANIFESTS, device))
    .map(async (device): Promise<OtherStop[]> => {
      const stops = await stopOther(device).catch((error: unknown): RobotStop[] => [
        { name: device, state: 'not_reached', note: formatError(error) },
      ]);
      return stops.map((stop) => ({ device, ...stop }));
    });

  const [outcome] = await ownStop;
  return combineStops(own, outcome, (await Promise.all(others)).flat());
}
