import { messageOf, RobotError } from '#shared/errors';

export type ListedPort = Awaited<ReturnType<typeof import('serialport').SerialPort.list>>[number];

type Native = (...args: unknown[]) => object;
/** What the library calls back from outside Node's own scopes: the first two on Windows, and the last elsewhere. */
const UNSCOPED = ['read', 'write', 'Poller'] as const;

/**
 * From Node 26.4, a promise that such a callback settles waits for the next unrelated event, so that a reply can lie
 * unread for 200 ms. An empty immediate is that event. The callback is always the last argument.
 */
function wakingAfterCallback(native: Native): Native {
  const wrap = (args: unknown[]): unknown[] => {
    const callback = args.at(-1) as Native;
    return [
      ...args.slice(0, -1),
      (...results: unknown[]) => {
        setImmediate(() => {});
        return callback(...results);
      },
    ];
  };
  return new Proxy(native, {
    apply: (target, self, args) => Reflect.apply(target, self, wrap(args)),
    construct: (target, args) => Reflect.construct(target, wrap(args)),
  });
}

/** In this order, since the library keeps the native functions that it finds as it loads. */
async function loadMended(): Promise<typeof import('serialport')> {
  const { binding } = await import('@serialport/bindings-cpp/dist/serialport-bindings.js');
  const natives: Partial<Record<(typeof UNSCOPED)[number], Native>> = binding;
  for (const name of UNSCOPED) if (natives[name]) natives[name] = wakingAfterCallback(natives[name]);
  return import('serialport');
}

let loading: Promise<typeof import('serialport')> | undefined;

export function loadSerialLibrary(): Promise<typeof import('serialport')> {
  return (loading ??= loadMended()).catch((error: unknown) => {
    throw new RobotError(
      'LIBRARY_UNAVAILABLE',
      `The serial library did not load (${messageOf(error)}). Reinstall the app.`,
    );
  });
}

/** Listing fails on Linux without udev, where a port can still be named by hand. */
export async function listSerialPorts(): Promise<ListedPort[]> {
  return (await loadSerialLibrary()).SerialPort.list().catch(() => []);
}
