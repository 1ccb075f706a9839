// The built chat as a process. It runs in the sandbox's folder, away from a developer's own .env.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { expect } from 'vitest';
import { built, type Env, type Finished, type Sandbox } from './sandbox';
import type { ScriptedModel } from './scripted-model';
import { SOON } from './vitest-sandbox';

export const CHAT = [process.execPath, built('cli'), 'chat'];
export const EV3_CHAT = [process.execPath, built('ev3-chat')];

export interface ChatProcess {
  child: ChildProcessWithoutNullStreams;
  finished: Promise<Finished>;
  /** Waits for output that follows whatever the last wait matched. */
  shows: (pattern: RegExp) => Promise<void>;
  /** Pipes these lines in, and waits for the end. */
  send: (...lines: string[]) => Promise<Finished>;
}

/** It leads a process group of its own, as under a shell. */
export function startChat(
  sandbox: Sandbox,
  model: ScriptedModel,
  [command = '', ...args]: string[] = CHAT,
  env: Env = {},
): ChatProcess {
  const child = spawn(command, args, {
    cwd: sandbox.folder,
    detached: process.platform !== 'win32',
    env: { ...sandbox.env, OPENAI_BASE_URL: model.url, ...env },
  });
  const output = { stdout: '', stderr: '' };
  let unseen = '';
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      output[name] += text;
      unseen += text;
    });
  }
  child.stdin.on('error', () => {});
  const finished = new Promise<Finished>((resolve) =>
    child.on('close', (code) => resolve({ code: code ?? -1, ...output })),
  );
  sandbox.onClose(() => {
    child.kill();
    return finished;
  });
  return {
    child,
    finished,
    async shows(pattern) {
      await expect.poll(() => unseen, SOON).toMatch(pattern);
      const match = pattern.exec(unseen);
      unseen = unseen.slice(match ? match.index + match[0].length : 0);
    },
    send(...lines) {
      child.stdin.end(lines.join('\n'));
      return finished;
    },
  };
}
