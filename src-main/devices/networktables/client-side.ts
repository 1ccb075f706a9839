import { parseTarget } from '#shared/devices/networktables/target-text';
import { NT_DEMO } from '#shared/devices/networktables/view';
import { variablesNamed, workingFolder } from '#main/platform/home';
import type { ClientSide } from '../client-sides';

/** Without NT_SERVER there is no robot to look for, so it tries the client on the demo robot. */
const check: ClientSide['check'] = async (call, { env }) => {
  const server = env.NT_SERVER?.trim();
  const recordings = await call('nt_list_recordings', {});
  if (recordings.error)
    return {
      status: 'failed',
      title: 'The NetworkTables recordings cannot be read',
      detail: recordings.error,
      next: 'Set NT_RECORDINGS_DIR to a folder.',
    };
  const { connected, error, hint } = await call('nt_connect', {
    ...parseTarget(server || NT_DEMO),
    identity: 'doctor',
    timeout_seconds: 3,
  });
  if (!connected)
    return {
      status: 'failed',
      title: `No NetworkTables server at ${server || NT_DEMO}`,
      detail: error?.replace(/ It keeps trying.*/, ''),
      next: hint ?? 'Correct NT_SERVER.',
    };
  const [{ topics = [], total_topics = topics.length }, { robot }] = await Promise.all([
    call('nt_list_topics', {}),
    call('nt_connection_info', {}),
  ]);
  const detail = `Topics: ${total_topics}. Recordings on this computer: ${recordings.total ?? recordings.result?.length}.`;
  if (robot?.field_attached)
    return { status: 'warning', title: `The robot at ${server} is attached to a field, so writes are refused`, detail };
  if (server) return { status: 'ok', title: `NetworkTables answers at ${server}`, detail };
  return {
    status: 'ok',
    title: 'NetworkTables works with the demo robot',
    detail,
    next: 'To check a real robot, set NT_SERVER to its team number or address.',
  };
};

export const clientSide: ClientSide = {
  variables: (env) => ({ ...variablesNamed(/^NT_/, env), NT_WORKING_DIR: workingFolder() }),
  check,
};
