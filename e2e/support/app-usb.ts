import type { ElectronApplication } from '@playwright/test';
import type { FirmwareProcess } from './firmware-process';

/** `failure` is the usb package's own text for a device that does not open. */
export type Plug = (device: { failure?: string; ids?: [number, number] } | undefined) => Promise<void>;

/** Replaces the list of devices in the running app's usb package, with a device that leads to the firmware. */
export async function replaceUsb(app: ElectronApplication, { port }: FirmwareProcess): Promise<Plug> {
  const state = await app.evaluateHandle((electron, firmwarePort) => {
    const { createRequire } = process.getBuiltinModule('node:module');
    const { connect } = process.getBuiltinModule('node:net');
    const events = process.getBuiltinModule('node:events');
    const plugged: { device?: Parameters<Plug>[0] } = {};
    let socket: ReturnType<typeof connect> | undefined;
    const take = async (bytes: number, signal: AbortSignal): Promise<Buffer> => {
      for (;;) {
        if (!socket) throw new Error('transferIn error: Disconnected');
        const data: Buffer | null = socket.read(bytes);
        if (data) return data;
        await events
          .once(socket, 'readable', { signal })
          .catch(() => Promise.reject(new Error('transferIn error: Cancelled')));
      }
    };
    const methods = {
      serialNumber: '001653000001',
      configuration: { configurationValue: 1 },
      open: async (): Promise<void> => {
        if (plugged.device?.failure) throw new Error(plugged.device.failure);
      },
      claimInterface: async (): Promise<void> => {
        await events.once((socket = connect({ host: '127.0.0.1', port: firmwarePort, noDelay: true })), 'connect');
      },
      releaseInterface: async (): Promise<void> => {
        if (socket) await events.once(socket.end().resume(), 'close');
      },
      close: async (): Promise<void> => {},
      nativeTransferOut: async (_endpoint: number, _timeoutMs: number, data: Uint8Array): Promise<number> => {
        socket?.write(Uint8Array.of(data.length, 0, ...data));
        return data.length;
      },
      nativeTransferIn: async (_endpoint: number, timeoutMs: number): Promise<Buffer> =>
        take((await take(2, AbortSignal.timeout(timeoutMs))).readUInt16LE(), AbortSignal.timeout(1000)),
    };
    const { usb } = createRequire(`${electron.app.getAppPath()}/package.json`)('usb');
    usb.getDevices = async (): Promise<object[]> => {
      const [vendorId, productId] = plugged.device?.ids ?? [0x0694, 0x0002];
      return plugged.device ? [{ ...methods, vendorId, productId }] : [];
    };
    return plugged;
  }, port);
  return (device) => state.evaluate((plugged, now) => void (plugged.device = now), device);
}
