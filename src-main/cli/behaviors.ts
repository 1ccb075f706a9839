import { readFile } from 'node:fs/promises';
import { invalidArgument, messageOf } from '#shared/errors';
import { decodeUtf8 } from '#main/platform/text';
import { printJson, withHub } from './terminal';

async function readSource(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw invalidArgument(`Cannot read ${file} (${messageOf(error)}). Give the path of a .py file.`);
  });
  const source = decodeUtf8(bytes);
  if (source === undefined) throw invalidArgument(`${file} is not UTF-8 text. Save it again with the encoding UTF-8.`);
  return source;
}

export function listBehaviors(): Promise<void> {
  return withHub('host', async (hub) => {
    for (const name of (await hub.call('list_behaviors', {})).behaviors) console.log(name);
  });
}

export async function validateBehavior(file: string): Promise<void> {
  const source = await readSource(file);
  await withHub('host', async (hub) => printJson(await hub.call('validate_behavior', { source })));
}

export async function submitBehavior(name: string, file: string): Promise<void> {
  const source = await readSource(file);
  await withHub('host', async (hub) => printJson(await hub.call('submit_behavior', { name, source })));
}

/** This process owns the run, so Ctrl-C stops it. */
export function runBehavior(name: string, { timeout }: { timeout?: string }): Promise<void> {
  return withHub('host', async (hub) => {
    const report = await hub.request('call', { tool: 'run_behavior', args: { name, timeout_seconds: timeout } });
    printJson(report);
    if (report.ok !== true) process.exitCode = 1;
  });
}
