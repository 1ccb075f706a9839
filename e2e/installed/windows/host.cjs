// Runs under wine as a host: starts a server on Windows pipes, and joins them to the test's socket.
const { spawn } = require('node:child_process');
const { existsSync } = require('node:fs');
const { connect } = require('node:net');

const [port, killSwitch, command, ...args] = process.argv.slice(2);
// Detached, or Node's own job object would end the server and hide whether the launcher does.
const server = spawn(command, args, { detached: true, stdio: ['pipe', 'pipe', 'inherit'] });
const socket = connect(Number(port), '127.0.0.1');
socket.pipe(server.stdin).on('error', () => {});
server.stdout.pipe(socket).on('error', () => {});
socket.on('close', () => process.exit());

// Another process holds the server's input open, so that no end of input tells it what happened.
const keepInputOpen = () =>
  spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], {
    detached: true,
    stdio: ['ignore', server.stdin, 'ignore'],
  });
const watch = setInterval(() => {
  const victim = ['launcher', 'host'].find((name) => existsSync(`${killSwitch}-${name}`));
  if (!victim) return;
  clearInterval(watch);
  keepInputOpen();
  process.kill(victim === 'host' ? process.pid : server.pid);
}, 50);
