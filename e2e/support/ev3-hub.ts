import type { ActivityEntry } from '#shared/activity';
import { TOOLS, type ToolInput, type ToolName } from '#shared/catalog';
import type { Ev3View } from '#shared/devices/ev3/view';
import { WINDOW_NAME } from '#shared/product';
import type { ToolResult } from '#shared/tools/definition';
import { LOADERS } from '#main/devices';
import type { Look, Client } from '#main/hub/device';
import type { CallOptions } from '#main/hub/dispatcher';
import { Hub, type HubOptions } from '#main/hub/hub';
import { memoryStore, type Store } from '#main/platform/store';
import type { Env } from './sandbox';

export interface Caller {
  client: Client;
  /** Each result is checked against the tool's output schema. */
  call: <Name extends ToolName>(tool: Name, args?: ToolInput<Name>, options?: CallOptions) => Promise<ToolResult>;
}

export interface Ev3Hub {
  hub: Hub;
  store: Store;
  person: Caller;
  activity: ActivityEntry[];
  host: (env?: Env, name?: string) => Caller;
  look: (channels?: string[]) => Look<Ev3View>;
}

/** A hub in this process, whose hosts have `env`. */
export async function openEv3Hub(
  options: Pick<HubOptions, 'clock'> & Partial<HubOptions>,
  env: Env = {},
): Promise<Ev3Hub> {
  const store = memoryStore();
  const hub = await Hub.open({ devices: LOADERS, ...options, store });
  const [ev3] = await Promise.all([hub.device('ev3'), hub.device('nxt'), hub.device('logs')]);
  const activity: ActivityEntry[] = [];
  hub.activity.listeners.add((entry) => activity.push(entry));
  const join = (name: string, role: Client['role'], variables: Env): Caller => {
    const client = hub.join({ name, role, env: { NXT_CONNECTION: 'sim', ...variables }, memory: {} });
    return {
      client,
      async call(tool, args, callOptions) {
        const result = await hub.call(client, tool, args, callOptions);
        TOOLS[tool].output.strict().parse(result);
        return result;
      },
    };
  };
  return {
    hub,
    store,
    activity,
    person: join(WINDOW_NAME, 'person', {}),
    host: (own = {}, name = 'test host') => join(name, 'host', { ...env, ...own }),
    look: (channels = []) => ev3.look({ isShown: true, channels, hosts: [] }) as Look<Ev3View>,
  };
}
