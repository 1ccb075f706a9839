import { setTimeout } from 'node:timers/promises';
import { isToolName, TOOLS } from '#shared/catalog';
import { MOTOR_PORTS } from '#shared/devices/nxt/ports';
import { invalidArgument, messageOf, quote } from '#shared/errors';
import { inputSchemaOf } from '#shared/tools/json-schema';
import type { HubClient } from '#main/client/hub-client';
import { stayWithPin } from './microbit';
import { CLIENT_NAME, printJson, withHub } from './terminal';

const WATCH_MS = 200;

/** One JSON object, or name=value words, which need no quoting in any shell. */
export function parseWords(tool: string, words: readonly string[]): unknown {
  if (words[0] !== undefined && !/^\w+=/.test(words[0])) {
    try {
      return JSON.parse(words.join(' '));
    } catch (error) {
      throw invalidArgument(
        `The arguments are not JSON (${messageOf(error)}). Write '{"port":"B","power":40}', or port=B power=40.`,
      );
    }
  }
  const properties = isToolName(tool) ? inputSchemaOf(TOOLS[tool]).properties : undefined;
  return Object.fromEntries(
    words.map((word) => {
      const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(word) ?? [];
      if (!name) throw invalidArgument(`${quote(word)} has no name. Write name=value, and lists as ports=B,C.`);
      return [name, properties?.[name]?.type === 'array' && !value.startsWith('[') ? value.split(',') : value];
    }),
  );
}

/** This process owns the run, so the motors stop when it ends. */
async function stayWithRun(hub: HubClient): Promise<void> {
  console.error('Running. Press Ctrl-C to stop.');
  process.on('SIGINT', () => process.exit(0));
  const isHubThere = hub.disconnected.then(() => false);
  let watched = [...MOTOR_PORTS];
  for (;;) {
    const rows = await Promise.all(watched.map((port) => hub.call('motor_state', { port })));
    watched = rows
      .filter(({ activity, owner }) => activity === 'running' && owner === CLIENT_NAME)
      .map(({ port }) => port);
    const reason = rows.find(({ last_stop }) => last_stop)?.last_stop ?? 'stopped';
    if (watched.length === 0) return console.error(`The run has ended (${reason}).`);
    if (!(await Promise.race([isHubThere, setTimeout(WATCH_MS, true)])))
      return console.error('The hub went away, which ends the run.');
  }
}

export async function call(tool: string, words: string[]): Promise<void> {
  const args = parseWords(tool, words);
  await withHub('host', async (hub) => {
    const result = await hub.request('call', { tool, args });
    printJson(result);
    if (result.ok === true && 'stops_after_seconds' in result) await stayWithRun(hub);
    if (tool === 'microbit_write_pin' && 'off_after_seconds' in result) await stayWithPin(hub);
  });
}

export function state({ json }: { json?: boolean }): Promise<void> {
  return withHub('host', async (hub) => {
    const result = await hub.call('query_all_state', { format: json ? 'json' : 'text' });
    if (json) return printJson(result);
    console.log(result.text);
    if ((await hub.request('status', {})).latched) console.log('STOP is latched.');
  });
}
