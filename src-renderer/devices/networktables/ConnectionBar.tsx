import { Badge, Button, Group, Loader, Paper, Text, TextInput } from '@mantine/core';
import { Plug, Unplug } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { parseTarget } from '#shared/devices/networktables/target-text';
import { NT_DEMO, NT_LOOPBACK, type NetworkTablesView } from '#shared/devices/networktables/view';
import { PRODUCT_ID } from '#shared/product';
import { submitting } from '../../app/forms';
import { showMessage } from '../../live/messages';
import { callTool } from '../../live/requests';
import { saveSettings, useNetworkTables, usePanel } from './store';

/** The bar shows how it goes from here, so the call need not wait long. */
async function connect(typed: string): Promise<void> {
  const result = await callTool('nt_connect', { ...parseTarget(typed), identity: PRODUCT_ID, timeout_seconds: 3 });
  if (result?.error && !result.target) showMessage({ kind: 'failure', text: result.error });
}

function TargetForm(): ReactElement {
  const saved = usePanel(({ settings }) => settings?.target);
  const [typed, setTyped] = useState<string>();
  const target = (typed ?? saved ?? '').trim();
  const submit = async (): Promise<void> => {
    await saveSettings({ target });
    await connect(target || NT_LOOPBACK);
  };
  return (
    <Group component="form" gap={6} flex={1} wrap="nowrap" onSubmit={submitting(submit)}>
      <TextInput
        size="xs"
        w={380}
        aria-label="Team number or address"
        placeholder="Team number or address. Blank for a simulator here"
        maxLength={260}
        value={typed ?? saved ?? ''}
        onChange={({ target: input }) => setTyped(input.value)}
      />
      <Button type="submit" leftSection={<Plug size={15} />}>
        Connect
      </Button>
      <Button variant="default" ml="auto" onClick={() => void connect(NT_DEMO)}>
        Try the demo robot
      </Button>
    </Group>
  );
}

function LinkStatus({
  label,
  isConnected,
  simulated,
  address,
  robot,
  roundTripMs,
}: NonNullable<NetworkTablesView['link']>): ReactElement {
  const details = [
    !simulated && address !== label && address,
    roundTripMs !== undefined && `${roundTripMs.toFixed(1)} ms`,
  ];
  return (
    <>
      {!isConnected && <Loader size={14} aria-hidden />}
      <Text size="sm" fw={600} role="status" truncate>
        {isConnected ? 'Connected to' : address ? 'Reconnecting to' : 'Looking for'} {label}
      </Text>
      {simulated && <Badge color="gray">simulated</Badge>}
      {robot && <Badge color={robot.isEnabled ? 'green' : 'gray'}>{robot.isEnabled ? 'enabled' : 'disabled'}</Badge>}
      {robot?.isFieldAttached && <Badge color="orange">on a field: no writes</Badge>}
      <Text size="xs" c="dimmed">
        {details.filter(Boolean).join(', ')}
      </Text>
      <Button
        variant="default"
        ml="auto"
        flex="none"
        leftSection={<Unplug size={15} />}
        onClick={() => void callTool('nt_disconnect', {})}
      >
        Disconnect
      </Button>
    </>
  );
}

export function ConnectionBar(): ReactElement {
  const link = useNetworkTables((view) => view.link);
  return (
    <Paper px="sm" py={8}>
      <Group gap="xs" wrap="nowrap">
        {link ? <LinkStatus {...link} /> : <TargetForm />}
      </Group>
    </Paper>
  );
}
