import { Button, Menu } from '@mantine/core';
import { Bluetooth, ChevronDown, FlaskConical, Network, Unplug, Usb, type LucideIcon } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { FoundBrick } from '#shared/tools/nxt/connection-tools';
import { request, ROUTINE, tryTool } from '../live/requests';
import { useBrick, useLive } from '../live/store';
import { BluetoothDialog } from './BluetoothDialog';
import { connectionLabel } from './labels';

const ICONS: Record<string, LucideIcon> = { usb: Usb, serial: Bluetooth, sim: FlaskConical };

function RouteIcon({ connection }: { connection: string }): ReactElement {
  const Icon = ICONS[connection.replace(/:.*/, '')] ?? Network;
  return <Icon size={16} aria-hidden />;
}

export function BrickPicker(): ReactElement {
  const connection = useLive(({ state }) => state?.nxt.connection);
  const isDisconnected = useLive(({ state }) => !state || state.nxt.status.kind === 'disconnected');
  const name = useBrick(({ info }) => info.name);
  const [found, setFound] = useState<FoundBrick[]>([]);
  const [isPairing, setPairing] = useState(false);
  const look = async (): Promise<void> => setFound((await tryTool('list_bricks', {}, ROUTINE)).result?.bricks ?? []);

  const on = (scheme: string): FoundBrick[] => found.filter((brick) => brick.connection.startsWith(scheme));
  const usb = on('usb').length > 1 ? on('usb') : [{ connection: 'usb', name: on('usb')[0]?.name }];
  const item = (brick: Pick<FoundBrick, 'connection' | 'name'>): ReactElement => (
    <Menu.Item
      key={brick.connection}
      leftSection={<RouteIcon connection={brick.connection} />}
      onClick={() => void request('choose', { connection: brick.connection })}
    >
      {connectionLabel(brick.connection, brick.name)}
    </Menu.Item>
  );
  const label = connection === undefined || isDisconnected ? 'No brick' : connectionLabel(connection, name);
  return (
    <>
      <Menu
        position="bottom-start"
        offset={18}
        shadow="md"
        width={280}
        withInitialFocusPlaceholder={false}
        onOpen={() => void look()}
      >
        <Menu.Target>
          <Button
            variant="default"
            size="sm"
            w="clamp(200px, 21vw, 240px)"
            miw={150}
            aria-label={`Brick: ${label}`}
            disabled={connection === undefined}
            styles={{ label: { flex: 1 } }}
            leftSection={
              connection === undefined || isDisconnected ? <Unplug size={16} /> : <RouteIcon connection={connection} />
            }
            rightSection={<ChevronDown size={16} />}
          >
            {label}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {[...usb, ...on('tcp')].map(item)}
          <Menu.Item leftSection={<Bluetooth size={16} />} onClick={() => setPairing(true)}>
            Bluetooth…
          </Menu.Item>
          {item({ connection: 'sim' })}
          <Menu.Divider />
          <Menu.Item
            leftSection={<Unplug size={16} />}
            disabled={isDisconnected}
            onClick={() => void request('disconnect', {})}
          >
            Disconnect
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {isPairing && (
        <BluetoothDialog
          ports={on('serial').map((brick) => brick.connection.slice('serial:'.length))}
          onClose={() => setPairing(false)}
        />
      )}
    </>
  );
}
