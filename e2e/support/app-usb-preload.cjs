// Loaded into the app's hub: replaces the usb package's list with what TEST_PLUGGED_FILE says.
const events = require('node:events');
const { readFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { connect } = require('node:net');
const { isMainThread } = require('node:worker_threads');

const plugged = () => JSON.parse(readFileSync(process.env.TEST_PLUGGED_FILE, 'utf8'));
let socket;

async function take(bytes, signal) {
  for (;;) {
    if (!socket) throw new Error('transferIn error: Disconnected');
    const data = socket.read(bytes);
    if (data) return data;
    await events
      .once(socket, 'readable', { signal })
      .catch(() => Promise.reject(new Error('transferIn error: Cancelled')));
  }
}

const brick = {
  serialNumber: '001653000001',
  configuration: { configurationValue: 1 },
  async open() {
    const failure = plugged().device?.failure;
    if (failure) throw new Error(failure);
  },
  async claimInterface() {
    socket = connect({ host: '127.0.0.1', port: plugged().port, noDelay: true });
    await events.once(socket, 'connect');
  },
  async releaseInterface() {
    if (socket && !socket.closed) await events.once(socket.end().resume(), 'close');
  },
  async close() {},
  async nativeTransferOut(_endpoint, _timeoutMs, data) {
    socket?.write(Uint8Array.of(data.length, 0, ...data));
    return data.length;
  },
  async nativeTransferIn(_endpoint, timeoutMs) {
    return take((await take(2, AbortSignal.timeout(timeoutMs))).readUInt16LE(), AbortSignal.timeout(1000));
  },
};

if (isMainThread && process.argv[1]?.endsWith('hub.cjs')) {
  createRequire(process.argv[1])('usb').usb.getDevices = async () => {
    const { device } = plugged();
    const [vendorId, productId] = device?.ids ?? [0x0694, 0x0002];
    return device ? [{ ...brick, vendorId, productId }] : [];
  };
}
