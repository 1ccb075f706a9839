// The whole of the .mcpb bundle: joins the host to the stdio server of the installed app.
const { spawn } = require('node:child_process');
const { existsSync } = require('node:fs');
const { homedir } = require('node:os');
const path = require('node:path');
const { createInterface } = require('node:readline');

const NAME = 'robot-nxt-control-mcp-stdio';
const INTERNAL_ERROR = -32603;

function placesToLook() {
  if (process.platform === 'win32') {
    const local = process.env.LOCALAPPDATA || path.join(homedir(), 'AppData', 'Local');
    return [path.join(local, 'Programs', 'robot-nxt-control', `${NAME}.exe`)];
  }
  if (process.platform === 'darwin') {
    return ['/', homedir()].map((top) =>
      path.join(top, 'Applications/Robot NXT Control.app/Contents/Resources/bin', NAME),
    );
  }
  const home = process.env.ROBOT_HOME || path.join(homedir(), '.robot-nxt-control');
  return [path.join('/opt/robot-nxt-control', NAME), path.join(home, 'bin', NAME)];
}

/** A host shows the answer to its first request, and hides the error stream in a log. */
function refuse(message) {
  console.error(message);
  createInterface({ input: process.stdin }).once('line', (line) => {
    const answer = { jsonrpc: '2.0', id: JSON.parse(line).id, error: { code: INTERNAL_ERROR, message } };
    process.stdout.write(`${JSON.stringify(answer)}\n`, () => process.exit(1));
  });
}

/** The streams are copied, not inherited, since in a host's built-in Node they need not be real pipes. */
function relay(launcher) {
  const server = spawn(launcher, [], { windowsHide: true });
  server.on('error', (error) =>
    refuse(`Cannot start ${launcher} (${error.message}). Install Robot NXT Control again.`),
  );
  server.on('spawn', () => {
    process.stdin.pipe(server.stdin).on('error', () => server.kill());
    server.stdout.on('data', (chunk) => process.stdout.write(chunk));
    server.stderr.on('data', (chunk) => process.stderr.write(chunk));
    server.on('close', (code) => process.exit(code ?? 1));
  });
  // Some hosts die without closing the pipes, and the parent that the server watches is this process.
  const host = process.ppid;
  setInterval(() => hasEnded(host) && process.exit(0), 200).unref();
}

function hasEnded(parent) {
  try {
    return process.ppid !== parent || !process.kill(parent, 0);
  } catch (error) {
    return error.code === 'ESRCH';
  }
}

const places = placesToLook();
const installed = places.find((place) => existsSync(place));
if (installed) relay(installed);
else {
  refuse(
    `Robot NXT Control is not installed: there is no ${places.join(' or ')}. Install the app, open it once, and restart this host.`,
  );
}
