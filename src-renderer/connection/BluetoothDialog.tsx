import { Autocomplete, Button, Group, List, Modal } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { chooseBrick } from './choose';
import { submitting } from '../app/forms';

const WHERE_THE_PORT_IS = navigator.userAgent.includes('Windows')
  ? 'Find its outgoing COM port under Settings, Bluetooth & devices, Devices, More Bluetooth settings, COM Ports.'
  : navigator.userAgent.includes('Mac')
    ? 'Its port is then /dev/tty. followed by its name.'
    : 'Give it a port: sudo rfcomm bind 0 <its address>, which makes /dev/rfcomm0.';

export function BluetoothDialog({ ports, onClose }: { ports: string[]; onClose: () => void }): ReactElement {
  const [path, setPath] = useState(ports.length === 1 ? ports.join() : '');
  const connect = async (): Promise<void> => {
    if (await chooseBrick(`serial:${path.trim()}`)) onClose();
  };
  return (
    <Modal opened title="Connect by Bluetooth" onClose={onClose}>
      <List type="ordered" size="sm" spacing={4} mb="md">
        <List.Item>On the brick, switch Bluetooth and its visibility on.</List.Item>
        <List.Item>Pair it in this computer's Bluetooth settings. The passkey is 1234.</List.Item>
        <List.Item className="selectable">{WHERE_THE_PORT_IS}</List.Item>
      </List>
      <form onSubmit={submitting(connect)}>
        <Group align="flex-end" gap="xs">
          <Autocomplete
            label="Port"
            flex={1}
            data={ports}
            openOnFocus={ports.length > 1}
            maxLength={200}
            value={path}
            onChange={setPath}
            data-autofocus
          />
          <Button type="submit" size="sm" disabled={path.trim() === ''}>
            Connect
          </Button>
        </Group>
      </form>
    </Modal>
  );
}
