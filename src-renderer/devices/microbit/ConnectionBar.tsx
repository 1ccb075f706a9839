import { Badge, Button, Group, Paper, Select, Text } from '@mantine/core';
import { Unplug } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { callTool, ROUTINE, tryTool } from '../../live/requests';
import { InstallButton, useInstall } from './install';
import { connectTo, useBoard, useMicrobit } from './use-board';

export function ConnectionBar(): ReactElement {
  const choice = useMicrobit((view) => view.choice) ?? 'usb';
  const open = useMicrobit((view) => view.open) ?? [];
  const program = useBoard((board) => board.program);
  const isSimulated = useBoard((board) => board.simulated);
  const name = useBoard(({ model, port }) => `${['micro:bit', model].join(' ').trim()} at ${port}`);
  const busyWith = useBoard((board) => board.busyWith);
  const isInstalling = useInstall(({ progress }) => progress !== undefined);
  const [listed, setListed] = useState<[string, string][]>([]);
  const look = async (): Promise<void> => {
    const { ports = [] } = (await tryTool('microbit_list_ports', {}, ROUTINE)).result ?? {};
    const likelyFirst = ports.toSorted((a, b) => Number(b.likely_microbit) - Number(a.likely_microbit));
    setListed(likelyFirst.map(({ port, description }) => [port, `${port}: ${description}`]));
  };
  const labels = new Map([['usb', 'Find it on USB'], ['sim', 'Simulator'], ...listed]);
  const ports = new Set([...labels.keys(), ...open, choice]);
  return (
    <Paper px="sm" py={8}>
      <Group gap="xs" wrap="nowrap">
        <Select
          w={230}
          flex="none"
          aria-label="Port"
          disabled={isInstalling}
          data={[...ports].map((value) => ({ value, label: labels.get(value) ?? value }))}
          value={choice}
          onDropdownOpen={() => void look()}
          onOptionSubmit={connectTo}
        />
        {isSimulated && (
          <Badge color="orange" flex="none">
            Simulated
          </Badge>
        )}
        <Text size="sm" c="dimmed" truncate flex={1}>
          {isSimulated ? 'Click its buttons, and drag its sensors.' : name}
          {busyWith && program !== 'none' && `, ${busyWith}`}
        </Text>
        {program === 'full' && !isSimulated && <InstallButton variant="default" label="Install again" />}
        <Button
          variant="default"
          flex="none"
          leftSection={<Unplug size={14} />}
          disabled={isInstalling || !program}
          onClick={() => void callTool('microbit_disconnect', {})}
        >
          Disconnect
        </Button>
      </Group>
    </Paper>
  );
}
