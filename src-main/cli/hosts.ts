import { toErrorData } from '#shared/errors';
import type { HostChange, HostId, HostMethod, HostState, HostStatus } from '#shared/setup/hosts';
import type { HostVerification, ServerOptions, SnippetId } from '#shared/setup/hosts';
import { installAppImageShim } from '#main/setup/appimage-shim';
import { askHosts } from '#main/setup/hosts';
import type { HostReply } from '#main/setup/hosts/in-child';
import { printJson } from './terminal';

/** The file is as it should be, but the server that it names does not answer. */
const EXIT_NO_HANDSHAKE = 2;

interface Flags {
  json?: boolean;
  file?: string;
  dryRun?: boolean;
}

const STATES: Record<HostState, string> = {
  'not-registered': 'not registered',
  registered: 'registered',
  outdated: 'outdated: add it again',
  python: 'Python server: add it',
  remote: 'registered by URL',
  broken: 'broken file',
  'several-files': 'several files: use --file',
};

export function describeHost({ host, found, state, file, candidates, problem, notes }: HostStatus): string {
  const [first, ...others] = file ? [file] : candidates;
  const summary = `${host.padEnd(15)} ${(found ? STATES[state] : 'not found').padEnd(26)} ${first}`;
  return [summary, ...others, ...(problem ? [problem.message] : []), ...notes].join('\n    ');
}

function describeChange({ file, changed, diff, notes, backup }: HostChange, dryRun?: boolean): string {
  const outcome = !changed ? `Nothing to change in ${file}` : dryRun ? 'Nothing was written.' : `Wrote ${file}`;
  return [diff, ...notes, outcome, backup && `Backup: ${backup}`].filter(Boolean).join('\n');
}

function printVerification(result: HostVerification): void {
  if (result.ok) console.log(`The server answers: version ${result.version}, ${result.toolCount} tools.`);
  else console.error(result.problem);
}

export async function list({ json }: Flags): Promise<void> {
  const hosts = await askHosts('list', {});
  if (json) return printJson(hosts);
  console.log(hosts.map(describeHost).join('\n'));
}

export async function add(host: HostId, flags: Flags & ServerOptions & { verify: boolean }): Promise<void> {
  const { json, dryRun, verify: mustVerify, ...options } = flags;
  // The app may never have opened with this ROBOT_HOME.
  if (!dryRun) await installAppImageShim();
  const change = await (dryRun
    ? askHosts('plan', { host, ...options, action: 'add' })
    : askHosts('add', { host, ...options }));
  if (!json) console.log(describeChange(change, dryRun));
  const verification = mustVerify && !dryRun ? await askHosts('verify', { host, file: change.file }) : undefined;
  if (verification?.ok === false) process.exitCode = EXIT_NO_HANDSHAKE;
  if (json) return printJson({ ...change, verification });
  if (verification) printVerification(verification);
  if (change.next && verification?.ok !== false) console.log(change.next);
}

export async function remove(host: HostId, { json, dryRun, file }: Flags): Promise<void> {
  const change = await (dryRun
    ? askHosts('plan', { host, file, action: 'remove' })
    : askHosts('remove', { host, file }));
  if (json) return printJson(change);
  console.log(describeChange(change, dryRun));
  if (change.next) console.log(change.next);
}

export async function verify(host: HostId, { json, file }: Flags): Promise<void> {
  const result = await askHosts('verify', { host, file });
  if (!result.ok) process.exitCode = EXIT_NO_HANDSHAKE;
  if (json) return printJson(result);
  printVerification(result);
}

/** Standard output is the snippet alone, so that it can be piped. */
export async function snippet(
  host: SnippetId,
  { json, ...options }: Pick<Flags, 'json'> & ServerOptions,
): Promise<void> {
  const result = await askHosts('snippet', { host, ...options });
  if (json) return printJson(result);
  console.error(result.instructions);
  process.stdout.write(result.text);
}

/** The other end of `askHostsInChild`. */
export async function answerRequest(method: HostMethod, params: string): Promise<void> {
  const reply: HostReply<HostMethod> = await askHosts(method, JSON.parse(params)).then(
    (result) => ({ result }),
    (error: unknown) => ({ error: toErrorData(error) }),
  );
  printJson(reply);
}
