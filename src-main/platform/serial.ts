import { messageOf, RobotError } from '#shared/errors';

export type ListedPort = Awaited<ReturnType<typeof import('serialport').SerialPort.list>>[number];

export function loadSerialLibrary(): Promise<typeof import('serialport')> {
  return import('serialport').catch((error: unknown) => {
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

/** The library gives only text. On Windows, "Access denied" means that the port is open elsewhere. */
export function isOpenElsewhere(cause: string): boolean {
  return /Cannot lock port|resource busy|Access denied/i.test(cause);
}

export function explainDeniedPort(path: string, cause: string): RobotError | undefined {
  if (!/Permission denied/i.test(cause)) return undefined;
  return new RobotError('ACCESS_DENIED', `This user may not open ${path}. Join the dialout group and log in again.`);
}
