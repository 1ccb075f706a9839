import { Select } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { WORLD_NAMES } from '#shared/nxt/connection';
import type { FoundBrick } from '#shared/tools/nxt/connection-tools';
import { callTool, request } from '../live/store';

const ALWAYS_OFFERED = ['usb', ...WORLD_NAMES.map((world) => (world === 'default' ? 'sim' : `sim:${world}`))];

function labelOf(connection: string, name?: string): string {
  const [kind, ...rest] = connection.split(':');
  const detail = rest.join(':');
  if (kind === 'sim') return detail ? `Simulator, ${detail} world` : 'Simulator';
  const route = kind === 'usb' ? 'USB' : kind === 'serial' ? `Bluetooth (${detail})` : connection;
  return name ? `${name} on ${route}` : kind === 'usb' ? `NXT on USB ${detail}`.trim() : route;
}

export function BrickPicker({ connection, name }: { connection: string; name?: string }): ReactElement {
  const [found, setFound] = useState<FoundBrick[]>([]);
  const names = new Map<string, string | undefined>([
    ...found.filter(({ simulated }) => !simulated).map((brick) => [brick.connection, brick.name] as const),
    ...ALWAYS_OFFERED.map((offered) => [offered, undefined] as const),
    [connection, name],
  ]);
  return (
    <Select
      aria-label="Brick"
      w={240}
      allowDeselect={false}
      value={connection}
      data={[...names].map(([value, known]) => ({ value, label: labelOf(value, known) }))}
      onDropdownOpen={() => void callTool('list_bricks', {}).then((list) => setFound(list?.bricks ?? []))}
      onChange={(chosen) => void (chosen && request('choose', { connection: chosen }))}
    />
  );
}
