// PowerShell's stand-in starts the line that WMI would be given. The job itself is tested under wine.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createSandbox } from '../support/vitest-sandbox';

const WMI = 'cd "$ROBOT_START_FOLDER"; eval "setsid $ROBOT_START_LINE" >/dev/null 2>&1 &';

test.runIf(process.platform === 'linux').each([
  { name: 'codex-mcp-client', script: WMI, isAsked: true, isOwnChild: false },
  { name: 'codex-mcp-client', script: 'exit 1', isAsked: true, isOwnChild: true },
  { name: 'claude-code', script: WMI, isAsked: false, isOwnChild: true },
])('$name gets a hub where PowerShell does $script', async ({ name, script, isAsked, isOwnChild }) => {
  const sandbox = createSandbox();
  const powerShell = join(sandbox.folder, 'System32/WindowsPowerShell/v1.0/powershell.exe');
  mkdirSync(dirname(powerShell), { recursive: true });
  writeFileSync(powerShell, `#!/bin/sh\n: > "$0.ran"\n${script}\n`, { mode: 0o755 });
  const { call, transport } = await sandbox.stdio(name, { SystemRoot: sandbox.folder });
  await call('nxt_info');
  const { pid } = JSON.parse(readFileSync(join(sandbox.home, 'run', 'hub-1.json'), 'utf8'));
  const parent = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  expect([existsSync(`${powerShell}.ran`), parent === transport.pid]).toEqual([isAsked, isOwnChild]);
});
