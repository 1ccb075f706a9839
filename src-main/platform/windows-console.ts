// Electron for Windows is no console program. Run as Node from a terminal, it gets no keyboard, and an output that
// Node takes for a file, so that letters outside ASCII are garbled. The console's own devices have neither fault.
import { fstatSync, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { ReadStream, WriteStream } from 'node:tty';

const STREAMS = {
  stdin: () => new ReadStream(openSync('\\\\.\\CONIN$', 'r+')),
  stdout: () => new WriteStream(openSync('\\\\.\\CONOUT$', 'r+')),
  stderr: () => new WriteStream(openSync('\\\\.\\CONOUT$', 'r+')),
};

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** In the installed Windows app, puts the console behind each standard stream that is no pipe, file or terminal. */
export function reopenWindowsConsole(): void {
  if (process.platform !== 'win32' || !process.env.ELECTRON_RUN_AS_NODE) return;
  for (const [fd, name] of (['stdin', 'stdout', 'stderr'] as const).entries()) {
    if (attempt(() => process[name] instanceof Socket || fstatSync(fd).isFile())) continue;
    // It fails where there is no console.
    const value = attempt<Socket>(STREAMS[name]);
    if (value) Object.defineProperty(process, name, { value, configurable: true });
  }
}
