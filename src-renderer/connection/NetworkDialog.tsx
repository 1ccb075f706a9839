import { Button, Group, Modal, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { formatConnection, parseConnection } from '#shared/devices/nxt/connection';
import { submitting } from '../app/forms';
import { chooseBrick } from './choose';

function connectionOf(typed: string): string | undefined {
  try {
    return formatConnection(parseConnection(`tcp://${typed.trim().replace(/^tcp:\/\//i, '')}`));
  } catch {
    return undefined;
  }
}

export function NetworkDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [typed, setTyped] = useState('');
  const [isRefused, setRefused] = useState(false);
  const connect = async (): Promise<void> => {
    const connection = connectionOf(typed);
    if (connection === undefined) setRefused(true);
    else if (await chooseBrick(connection)) onClose();
  };
  return (
    <Modal opened title="Connect over the network" onClose={onClose}>
      <Text size="sm" mb="md">
        For an emulator, or a bridge that passes a brick's Bluetooth link on over TCP.
      </Text>
      <form onSubmit={submitting(connect)}>
        <Group align="flex-start" gap="xs" wrap="nowrap">
          <TextInput
            flex={1}
            aria-label="Address and port"
            placeholder="Address and port, such as localhost:2000"
            maxLength={260}
            value={typed}
            error={isRefused && 'Type a name or an IP address, a colon, and a port from 1 to 65535.'}
            onChange={({ target }) => {
              setTyped(target.value);
              setRefused(false);
            }}
            data-autofocus
          />
          <Button type="submit" size="sm" disabled={typed.trim() === ''}>
            Connect
          </Button>
        </Group>
      </form>
    </Modal>
  );
}
