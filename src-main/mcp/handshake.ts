import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { messageOf } from '#shared/errors';
import { PRODUCT_ID, VERSION } from '#shared/product';
import type { Handshake, Launch } from '#shared/setup/hosts';
import { isSystemError } from '#main/platform/system-errors';

/** A virus scanner can hold up a program's first start for many seconds. */
const TIMEOUT_MS = 20_000;
const KEPT_STDERR_CHARACTERS = 600;

/** Starts a server with as bare an environment as a host gives it, and lists its tools. No tool is called. */
export async function shakeHands(launch: Launch, timeout = TIMEOUT_MS): Promise<Handshake> {
  const client = new Client({ name: `${PRODUCT_ID} setup`, version: VERSION });
  const transport = new StdioClientTransport({ ...launch, stderr: 'pipe' });
  let stderr = '';
  transport.stderr?.on('data', (chunk: Buffer) => (stderr = (stderr + String(chunk)).slice(-KEPT_STDERR_CHARACTERS)));
  const start = performance.now();
  try {
    await client.connect(transport, { timeout });
    const { tools } = await client.listTools({}, { timeout });
    const { name = '', version = '' } = client.getServerVersion() ?? {};
    if (name !== PRODUCT_ID) return { ok: false, problem: `Another server, ${name}, answered. Add the host again.` };
    const milliseconds = Math.round(performance.now() - start);
    return { ok: true, server: name, version, toolCount: tools.length, milliseconds };
  } catch (error) {
    const problem = isSystemError(error, 'ENOENT')
      ? `${[launch.command, launch.cwd].filter(Boolean).join(' or ')} does not exist. Add the host again, or reinstall.`
      : `The server did not answer (${messageOf(error)}). Correct its entry, or remove and add the host.`;
    return { ok: false, problem: stderr.trim() ? `${problem} It printed:\n${stderr.trim()}` : problem };
  } finally {
    await client.close();
  }
}
