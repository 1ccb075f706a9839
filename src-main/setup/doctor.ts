import { mkdir, mkdtemp, rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { DEVICE_NAMES, MANIFESTS } from '#shared/catalog';
import { formatError, hasCode, messageOf } from '#shared/errors';
import type { HubStatus } from '#shared/hub-protocol';
import { VERSION } from '#shared/product';
import { SETTINGS_FORMAT } from '#shared/settings';
import { check } from '#shared/setup/advice';
import type { BrickReport, Check, DoctorReport } from '#shared/setup/doctor';
import { chosenTools, devicesServed } from '#main/client/chosen-tools';
import { deviceVariables, HubClient } from '#main/client/hub-client';
import { readDocument } from '#main/platform/document';
import { SETTINGS_FILE } from '#main/platform/home';
import { diskStore } from '#main/platform/store';
import { checkAddOns } from './add-on-checks';
import { checkBrick } from './brick-check';
import { askHosts } from './hosts';
import { thisMachine, type Machine } from './machine';
import { robotHome } from './server-launch';

/** By writing, because on Windows `access` does not look at permissions. */
async function checkHome(home: string): Promise<Check<'home'>> {
  try {
    await mkdir(home, { recursive: true, mode: 0o700 });
    await rmdir(await mkdtemp(join(home, 'probe-')));
  } catch (error) {
    return check('home', 'unusable', `${home} (${messageOf(error)})`);
  }
  return readDocument(diskStore(home), SETTINGS_FILE, SETTINGS_FORMAT).then(
    () => check('home', 'writable', home),
    (error: unknown) => check('home', 'settings-damaged', messageOf(error)),
  );
}

/** Starts a windowless hub if none is running. */
async function checkHub(home: string): Promise<[Check<'hub'>, HubStatus?]> {
  const hub = new HubClient({ name: () => 'doctor', role: 'host', env: { ROBOT_HOME: home } });
  try {
    const status = await hub.request('status', {});
    const facts = `${status.kind}, version ${status.version}, pid ${status.pid}`;
    return [check('hub', status.latched ? 'stop-latched' : 'running', facts), status];
  } catch (error) {
    return [check('hub', 'unavailable', formatError(error))];
  } finally {
    hub.disconnect();
  }
}

function withoutBrick({ env }: Machine, brick: Check<'brick'>): BrickReport {
  const checks: BrickReport['checks'] = [check('library', 'not-checked'), check('driver', 'not-checked'), brick];
  return { connection: env.NXT_CONNECTION?.trim() || 'usb', checks, simulated: false };
}

/** Somebody who has only another robot must not be told to mend an NXT. */
function asUnneeded(one: Check): Check {
  const detail = 'No toolset that is on needs an NXT.';
  return one.status === 'failed' ? { ...one, status: 'skipped', detail, next: undefined } : one;
}

/** For somebody who names another robot, and has only left the NXT's toolset on. */
function asOptional(one: Check): Check {
  const detail = 'This matters only if you also use an NXT.';
  return one.status === 'failed' ? { ...one, status: 'warning', detail } : one;
}

/** Everything at once, for a terminal. The app's main thread uses `checkBrick` and `askHostsInChild`. */
export async function runDoctor(machine: Machine = thisMachine()): Promise<DoctorReport> {
  const home = robotHome(machine);
  const homeCheck = await checkHome(home);
  const [hubCheck, hub] = homeCheck.state !== 'unusable' ? await checkHub(home) : [check('hub', 'not-checked')];
  const brickReport = hub
    ? await checkBrick({}, machine).catch((error: unknown) => {
        if (!hasCode(error, 'INVALID_ARGUMENT', 'STORAGE_ERROR', 'HUB_UNAVAILABLE', 'DISCONNECTED')) throw error;
        return withoutBrick(machine, { ...check('brick', 'cannot-ask'), next: error.message });
      })
    : withoutBrick(machine, check('brick', 'not-checked'));
  const served = devicesServed(await chosenTools(machine.env.ROBOT_TOOLSETS, home)).map(({ name }) => name);
  const variables = await deviceVariables(machine.env);
  const named = DEVICE_NAMES.filter((name) => MANIFESTS[name].mayMoveAlone?.(variables));
  const isNxtAskedFor = named.length === 0 || Boolean(machine.env.NXT_CONNECTION?.trim());
  const asNeeded = (one: Check): Check =>
    served.includes('nxt') ? (isNxtAskedFor ? one : asOptional(one)) : asUnneeded(one);
  const checks = [homeCheck, hubCheck, ...brickReport.checks.map(asNeeded)];
  const inUse = DEVICE_NAMES.filter((name) => served.includes(name) || named.includes(name));
  const devices = hub ? await checkAddOns(inUse, machine) : [];
  return {
    ok: [...checks, ...devices].every(({ status }) => status !== 'failed'),
    version: VERSION,
    platform: machine.platform,
    home,
    ...(hub && { hub }),
    ...brickReport,
    checks,
    devices,
    hosts: await askHosts('list', {}, machine),
  };
}
