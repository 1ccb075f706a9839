import { Button, Group, Paper, Text } from '@mantine/core';
import { useEffect, useState, type ReactElement } from 'react';
import type { HostId, HostState, HostStatus } from '#shared/setup/hosts';
import { HostDialog, type HostAction } from './HostDialog';
import { SnippetDialog } from './SnippetDialog';
import { useSetup } from './store';
import { useAnswer } from './use-answer';
import { StatusIcon, Verdict, type Status } from './Verdict';

const LOOK_AGAIN_MS = 3000;
const STATES: Record<HostState, { status: Status; text: string; actions: Partial<Record<HostAction, string>> }> = {
  'not-registered': { status: 'open', text: 'Not registered.', actions: { add: 'Register' } },
  registered: { status: 'ok', text: 'Registered.', actions: { verify: 'Test', add: 'Change', remove: 'Remove' } },
  outdated: { status: 'warning', text: 'Its entry is out of date.', actions: { add: 'Update', remove: 'Remove' } },
  python: { status: 'warning', text: 'It starts the Python server.', actions: { add: 'Update' } },
  remote: { status: 'skipped', text: 'It reaches a server by its address, which is left as it is.', actions: {} },
  broken: { status: 'failed', text: 'Its file cannot be read.', actions: {} },
  'several-files': {
    status: 'open',
    text: 'It has several files, of which you pick one.',
    actions: { add: 'Register' },
  },
};

function HostRow({ host, onAct }: { host: HostStatus; onAct: (action: HostAction) => void }): ReactElement {
  const { status, text, actions } = STATES[host.state];
  const offered = Object.entries(actions).filter(([, label]) => label !== 'Change' || host.capsTools) as [
    HostAction,
    string,
  ][];
  return (
    <Paper px="md" py="xs" role="group" aria-label={host.name}>
      <Group wrap="nowrap" gap="xs">
        <StatusIcon status={status === 'ok' && host.notes.length > 0 ? 'warning' : status} size={20} />
        <div className="selectable" style={{ flex: 1, marginLeft: 4, overflowWrap: 'anywhere' }}>
          <Text size="sm" fw={700}>
            {host.name}
          </Text>
          <Text size="xs" c="dimmed">
            {[host.problem?.message ?? text, ...host.notes].join(' ')}
          </Text>
        </div>
        {offered.map(([action, label]) => (
          <Button
            key={action}
            flex="none"
            variant={action === 'add' && status !== 'ok' ? 'filled' : 'default'}
            onClick={() => onAct(action)}
          >
            {label}
          </Button>
        ))}
      </Group>
    </Paper>
  );
}

export function HostsStep(): ReactElement {
  const [dialog, setDialog] = useState<{ id: HostId; action: HostAction } | 'snippet'>();
  // A change of the pause asks again at once, so the list is fresh when a dialog closes.
  const { result: hosts, error } = useAnswer('listHosts', {}, dialog ? undefined : LOOK_AGAIN_MS);
  const hasHost = hosts?.some(({ state, notes }) => state === 'registered' && notes.length === 0);
  useEffect(() => {
    if (hasHost !== undefined) useSetup.setState({ hasHost });
  }, [hasHost]);
  if (!hosts)
    return <Verdict advice={error && { status: 'failed', title: 'Cannot look for hosts', next: error.text }} />;

  const missing = hosts.filter(({ found }) => !found).map(({ name }) => name);
  const close = (): void => setDialog(undefined);
  const chosen = typeof dialog === 'object' && hosts.find(({ host }) => host === dialog.id);
  return (
    <>
      {missing.length === hosts.length && (
        <Verdict
          advice={{
            status: 'skipped',
            title: 'No host was found',
            next: 'Install one and start it once, and it shows here. The app works without one too.',
          }}
        />
      )}
      {hosts
        .filter(({ found }) => found)
        .map((host) => (
          <HostRow key={host.host} host={host} onAct={(action) => setDialog({ id: host.host, action })} />
        ))}
      <Group justify="space-between" wrap="nowrap">
        <Text size="xs" c="dimmed">
          {missing.length > 0 && `Not found: ${missing.join(', ')}.`}
        </Text>
        <Button variant="default" flex="none" onClick={() => setDialog('snippet')}>
          ChatGPT or another host
        </Button>
      </Group>
      {chosen && <HostDialog host={chosen} action={dialog.action} onClose={close} />}
      {dialog === 'snippet' && <SnippetDialog onClose={close} />}
    </>
  );
}
