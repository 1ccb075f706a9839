import { fork, type ChildProcess } from 'node:child_process';
import { isDeepStrictEqual } from 'node:util';
import type { HttpStatus } from '#shared/ipc';
import type { Settings } from '#shared/settings';

const RESTART_MS = { first: 500, longest: 5000 };
const LONGEST_MESSAGE = 1000;

type Wanted = Pick<Settings, 'toolsets' | 'http'>;

/** Keeps the HTTP entry running as the settings say. As a child, a flood of requests cannot hold up STOP. */
export class HttpChild {
  status: HttpStatus = { kind: 'off' };
  #wanted: Wanted | undefined;
  #child: ChildProcess | undefined;
  #restart: NodeJS.Timeout | undefined;
  #restartMs = RESTART_MS.first;

  constructor(private readonly entry: string) {}

  follow(settings: Wanted | undefined): void {
    const wanted = settings?.http.enabled ? { toolsets: settings.toolsets, http: settings.http } : undefined;
    if (isDeepStrictEqual(wanted, this.#wanted)) return;
    this.#wanted = wanted;
    this.#restartMs = RESTART_MS.first;
    this.status = { kind: wanted ? 'starting' : 'off' };
    // The next one starts once the port is free.
    if (this.#child) this.#child.kill();
    else this.#start();
  }

  #start(): void {
    clearTimeout(this.#restart);
    const wanted = this.#wanted;
    if (!wanted) return;
    // The settings alone decide what is served, and where.
    const inherited = Object.entries(process.env).filter(([name]) => !/^(NXT_MCP_|ROBOT_TOOLSETS)/.test(name));
    const child = (this.#child = fork(this.entry, ['--port', String(wanted.http.port)], {
      env: { ...Object.fromEntries(inherited), ELECTRON_RUN_AS_NODE: '1', NXT_MCP_TOKEN: wanted.http.token },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    }));
    let said = '';
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (said = (said + text).slice(-LONGEST_MESSAGE)));
    child.on('error', (error) => (said = error.message));
    child.on('message', (url: string) => {
      if (wanted === this.#wanted) this.status = { kind: 'listening', url };
      this.#restartMs = RESTART_MS.first;
    });
    child.on('close', (code, signal) => {
      this.#child = undefined;
      if (wanted !== this.#wanted) return this.#start();
      const isPortTaken = /EADDRINUSE|EACCES/.test(said);
      const cause = this.status.kind === 'listening' ? (signal ?? `exit code ${code}`) : said.trim();
      this.status = {
        kind: 'failed',
        message: isPortTaken
          ? `Port ${wanted.http.port} is taken or not allowed. Choose another.`
          : `The server ended (${cause}).`,
      };
      this.#restart = setTimeout(() => this.#start(), this.#restartMs);
      this.#restartMs = Math.min(2 * this.#restartMs, RESTART_MS.longest);
    });
  }
}
