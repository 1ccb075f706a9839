import { isDeepStrictEqual } from 'node:util';
import { HOST_IDS, type HostId, type HostState, type HostStatus } from '#shared/setup/hosts';
import type { Machine } from '../machine';
import { HOSTS } from './catalog';
import { isPython, isRemote, launchOf, toolsetsOf, wantedEntry } from './entry';
import { BrokenFile } from './host-file';
import { LOCATIONS } from './locations';
import { chooseFile, readRegistration, type Registration } from './registration';

function stateOf({ host, file, entry, ours }: Registration): HostState {
  if (!entry) return 'not-registered';
  if (isRemote(entry)) return 'remote';
  if (isPython(launchOf(host, entry), ours)) return 'python';
  const isCurrent = !file.hasByteOrderMark && isDeepStrictEqual(entry, wantedEntry(host, entry, ours, {}));
  return isCurrent ? 'registered' : 'outdated';
}

async function statusOf(id: HostId, machine: Machine): Promise<HostStatus> {
  const { name, capsTools = false } = HOSTS[id];
  const location = await LOCATIONS[id](machine);
  const file = await chooseFile(id, location, machine);
  const known = { host: id, name, found: location.found, candidates: location.candidates, capsTools, notes: [] };
  if (!file) return { ...known, state: 'several-files' };
  try {
    const registration = await readRegistration(id, file, machine);
    const toolsets = toolsetsOf(launchOf(registration.host, registration.entry ?? {}));
    return {
      ...known,
      file,
      state: stateOf(registration),
      ...(toolsets && { toolsets }),
      notes: registration.warnings,
    };
  } catch (error) {
    if (!(error instanceof BrokenFile)) throw error;
    return { ...known, file, state: 'broken', problem: { message: error.message, ...error.position } };
  }
}

export function listHosts(machine: Machine): Promise<HostStatus[]> {
  return Promise.all(HOST_IDS.map((id) => statusOf(id, machine)));
}
