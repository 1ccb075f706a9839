import { parseConnection } from '#shared/devices/nxt/connection';

/** `name` is the brick's own, where it is known. */
export function connectionLabel(text: string, name?: string): string {
  const connection = parseConnection(text);
  switch (connection.kind) {
    case 'sim':
      return connection.world === 'default' ? 'Simulator' : `Simulator, ${connection.world} world`;
    case 'usb':
      return name ? `${name} on USB` : `NXT on USB ${connection.serial ?? ''}`.trim();
    case 'serial':
      return `${name ?? 'NXT'} on Bluetooth (${connection.path})`;
    case 'tcp':
      return `${name ?? 'NXT'} on ${connection.host}:${connection.port}`;
  }
}
