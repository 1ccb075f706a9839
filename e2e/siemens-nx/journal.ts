// Our journal, as the built product writes it out, run by real Python against the stand-in for NXOpen.
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, type Env, type Sandbox } from '../support/sandbox';
import { nxEnv, workspaceOf } from './studio';

export class Journal {
  stdout = '';
  /** The stand-in writes here when it is misused. */
  stderr = '';
  readonly ended: Promise<unknown>;

  private constructor(
    readonly child: ChildProcessWithoutNullStreams,
    private readonly stopFile: string,
  ) {
    child.stdout.on('data', (text) => (this.stdout += text));
    child.stderr.on('data', (text) => (this.stderr += text));
    this.ended = once(child, 'close');
  }

  /** Resolves once it is ready, or has refused to start. */
  static async start(sandbox: Sandbox, env: Env = {}): Promise<Journal> {
    const folder = join(sandbox.folder, 'journal');
    if (!existsSync(folder)) await sandbox.cli(['nx', 'journal', folder]);
    const stopFile = join(workspaceOf(sandbox), 'stop');
    const child = sandbox.spawn('python3', ['-B', join(folder, 'start_nx_bridge.py')], {
      ...nxEnv(sandbox),
      PYTHONPATH: join(ROOT, 'e2e', 'siemens-nx', 'stand-in'),
      PYTHONUTF8: '1',
      NX_MCP_ALLOW_UNVERIFIED_PYTHON_BRIDGE: '1',
      NX_MCP_BRIDGE_STOP_FILE: stopFile,
      ...env,
    });
    const journal = new Journal(child, stopFile);
    await Promise.race([once(child.stdout, 'data'), journal.ended]);
    return journal;
  }

  /** What the stand-in was last given in a call or a builder of this name. */
  lastGiven(name: string): unknown {
    const line = this.stdout
      .split('\n')
      .findLast((text) => text.startsWith(`{"call": "${name}"`) && text.endsWith('}'));
    return line && JSON.parse(line).given;
  }

  async stop(): Promise<{ code: number | null; stderr: string }> {
    writeFileSync(this.stopFile, '');
    await this.ended;
    rmSync(this.stopFile);
    return { code: this.child.exitCode, stderr: this.stderr };
  }
}
