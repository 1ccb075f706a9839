import { Button, Checkbox, Popover, SimpleGrid, Text } from '@mantine/core';
import { ListChecks } from 'lucide-react';
import type { ReactElement } from 'react';
import { describeChannel } from '#shared/catalog/channels';
import { RECORDING } from '#shared/telemetry/tools';
import { usePreferences } from '../app/preferences';
import { useLive } from '../live/store';

export function ChannelPicker(): ReactElement {
  const chosen = usePreferences(({ channels }) => channels);
  const present = useLive(({ state }) => state?.channels) ?? [];
  const offered = [...new Set([...present, ...chosen])];
  const choose = (names: string[]): void =>
    void usePreferences.setState({ channels: offered.filter((name) => names.includes(name)) });
  return (
    <Popover position="bottom-start" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default" leftSection={<ListChecks size={15} />}>
          Channels
        </Button>
      </Popover.Target>
      <Popover.Dropdown mah="70vh" maw="80vw" style={{ overflow: 'auto' }}>
        <Checkbox.Group aria-label="Channels" value={chosen} onChange={choose}>
          <SimpleGrid cols={3} spacing="lg" verticalSpacing="xs">
            {offered.map((name) => (
              <Checkbox
                key={name}
                size="xs"
                value={name}
                label={describeChannel(name).label}
                disabled={chosen.length >= RECORDING.mostChannels && !chosen.includes(name)}
              />
            ))}
          </SimpleGrid>
        </Checkbox.Group>
        <Text size="xs" c="dimmed" mt="sm">
          A sensor is offered once it has a type on the Dashboard.
        </Text>
      </Popover.Dropdown>
    </Popover>
  );
}
