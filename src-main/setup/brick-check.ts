// The way from the USB library to a brick that answers. The hub does the opening, since it owns USB.
import type { ToolInput, ToolOutput } from '#shared/catalog';
import { formatConnection, parseConnection, type Connection } from '#shared/devices/nxt/connection';
import type { BrickInfo } from '#shared/devices/nxt/tools/fields';
import { formatError } from '#shared/errors';
import { check } from '#shared/setup/advice';
import { BEEP, type BrickCheckRequest, type BrickReport, type Check, type UsbFindings } from '#shared/setup/doctor';
import { GUIDES } from '#shared/setup/guides';
import { HubClient } from '#main/client/hub-client';
import { explainUnopened, systemProbes, type SystemProbes } from './driver-check';
import { thisMachine, type Machine } from './machine';
import { robotHome } from './server-launch';

/** All that a check may call. None of these drives a motor. */
type CheckTool = 'list_bricks' | 'connect_brick' | 'nxt_info' | 'play_tone';
export type CallTool = <Name extends CheckTool>(tool: Name, args: ToolInput<Name>) => Promise<ToolOutput<Name>>;

export async function checkUsb(
  { bricks, usb_problem: busProblem }: ToolOutput<'list_bricks'>,
  serial: string | undefined,
  probes: SystemProbes,
): Promise<UsbFindings> {
  if (busProblem?.startsWith('LIBRARY_UNAVAILABLE'))
    return { library: check('library', 'missing', busProblem), driver: check('driver', 'not-checked') };
  const library = check('library', 'loaded');
  const listed = bricks.filter(({ connection }) =>
    serial ? connection === `usb:${serial}` : connection.startsWith('usb'),
  );
  const brick = listed.find(({ problem }) => !problem) ?? listed[0];
  if (brick && !brick.problem) {
    const names = listed.map(({ name = 'not opened', connection }) => `${name} (${connection})`).join(', ');
    const driver = check('driver', listed.length > 1 ? 'several-bricks' : 'ready', names);
    return { library, driver, reachable: brick.connection };
  }
  const { state, detail } = await explainUnopened(brick?.problem ?? busProblem, probes, serial);
  return {
    library,
    driver: check('driver', state, detail),
    ...(state === 'ready' && { reachable: brick?.connection }),
  };
}

async function askBrick(call: CallTool, connection: string, beep?: boolean): Promise<[Check<'brick'>, BrickInfo?]> {
  try {
    await call('connect_brick', { connection });
    const info = await call('nxt_info', {});
    if (beep) await call('play_tone', BEEP);
    const facts = `${info.name}, battery ${(info.battery_mv / 1000).toFixed(1)} V, firmware ${info.firmware_version}`;
    return [check('brick', 'answers', facts), info];
  } catch (error) {
    return [check('brick', 'silent', formatError(error))];
  }
}

/** `call` belongs to a client of its own, which this binds to the brick. */
export async function diagnoseBrick(
  request: BrickCheckRequest,
  call: CallTool,
  probes: SystemProbes,
): Promise<BrickReport> {
  const listing = await call('list_bricks', {});
  const current = parseConnection(request.connection ?? listing.current);
  // The window shows the simulator when it finds no brick, and that is the very thing to explain.
  const wanted: Connection = current.kind === 'sim' && !request.connection ? { kind: 'usb' } : current;
  const connection = formatConnection(wanted);
  const { library, driver, reachable }: UsbFindings =
    wanted.kind === 'usb'
      ? await checkUsb(listing, wanted.serial, probes)
      : { library: check('library', 'not-needed'), driver: check('driver', 'not-needed'), reachable: connection };
  const [answer, brick] = reachable ? await askBrick(call, reachable, request.beep) : [check('brick', 'not-checked')];
  return {
    connection: reachable ?? connection,
    checks: [library, driver, answer],
    ...(driver.remedy && { guide: GUIDES[driver.remedy] }),
    ...(brick && { brick }),
    simulated: wanted.kind === 'sim',
  };
}

/** Throws only if the hub cannot be used, or the connection is misspelt. It may be repeated to notice a fix. */
export async function checkBrick(
  request: BrickCheckRequest = {},
  machine: Machine = thisMachine(),
): Promise<BrickReport> {
  const connection = request.connection ?? (machine.env.NXT_CONNECTION?.trim() || undefined);
  // A host's calls go where it asks, whereas the person's go to the brick that the window shows.
  const env = { ROBOT_HOME: robotHome(machine), NXT_CONNECTION: connection };
  const hub = new HubClient({ name: () => 'setup check', role: 'host', env });
  const call: CallTool = async (tool, args) => (await hub.request('call', { tool, args })) as ToolOutput<typeof tool>;
  return diagnoseBrick({ ...request, connection }, call, systemProbes(machine)).finally(() => hub.disconnect());
}
