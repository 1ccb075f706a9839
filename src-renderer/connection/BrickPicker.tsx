import { Button, Menu, Text } from '@mantine/core';
import { Bluetooth, ChevronDown, FlaskConical, Network, Unplug, Usb, type LucideIcon } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { FoundBrick } from '#shared/devices/nxt/tools/connection-tools';
import { usePreferences } from '../app/preferences';
import { ROUTINE, tryTool, callTool } from '../live/requests';
import { useBrick, useLive, useReopened } from '../live/store';
import { BluetoothDialog } from './BluetoothDialog';
import { chooseBrick } from './choose';
import { connectionLabel } from './labels';
import { NetworkDialog } from './NetworkDialog';

const ICONS: Record<string, LucideIcon> = { usb: Usb, serial: Bluetooth, sim: FlaskConical };

function RouteIcon({ connection }: { connection: string }): ReactElement {
  const Icon = ICONS[connection.replace(/:.*/, '')] ?? Network;
  return <Icon size={16} aria-hidden />;
}

export function BrickPicker(): ReactElement {
  const connection = useLive(({ state }) => state?.nxt.connection);
  const reopened = useReopened();
  const isDisconnected = useLive(({ state }) => !state || state.nxt.status.kind === 'disconnected') && !reopened;
  const name = useBrick(({ info }) => info.name) ?? reopened?.name;
  const [found, setFound] = useState<FoundBrick[]>([]);
  const known = usePreferences(({ knownBricks }) => knownBricks);
  const [dialog, setDialog] = useState<'bluetooth' | 'network'>();
  const look = async (): Promise<void> => setFound((await tryTool('list_bricks', {}, ROUTINE)).result?.bricks ?? []);

  const on = (scheme: string): FoundBrick[] => found.filter((brick) => brick.connection.startsWith(scheme));
  const usb = on('usb').length > 1 ? on('usb') : [{ connection: 'usb', name: on('usb')[0]?.name }];
  const typed = [...new Set([...known, ...on('tcp').map((brick) => brick.connection)])].map(
    (address) => found.find((brick) => brick.connection === address) ?? { connection: address },
  );
  const item = (brick: Pick<FoundBrick, 'connection' | 'name'>): ReactElement => (
    <Menu.Item
      key={brick.connection}
      leftSection={<RouteIcon connection={brick.connection} />}
      onClick={() => void chooseBrick(brick.connection)}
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
            <Text span inherit truncate lh={1.4} title={label}>
              {label}
            </Text>
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {[...usb, ...typed].map(item)}
          <Menu.Item leftSection={<Bluetooth size={16} />} onClick={() => setDialog('bluetooth')}>
            Bluetooth…
          </Menu.Item>
          <Menu.Item leftSection={<Network size={16} />} onClick={() => setDialog('network')}>
            Network…
          </Menu.Item>
          {item({ connection: 'sim' })}
          <Menu.Divider />
          <Menu.Item
            leftSection={<Unplug size={16} />}
            disabled={isDisconnected}
            onClick={() => void callTool('disconnect_brick', {}, ROUTINE)}
          >
            Disconnect
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {dialog === 'network' && <NetworkDialog onClose={() => setDialog(undefined)} />}
      {dialog === 'bluetooth' && (
        <BluetoothDialog
          ports={on('serial').map((brick) => brick.connection.slice('serial:'.length))}
          onClose={() => setDialog(undefined)}
        />
      )}
    </>
  );
}
