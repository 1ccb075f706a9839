import { Button, Checkbox, Group, Modal, Select, Stack, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { TOOLSETS } from '#shared/catalog';
import type { HostChange, HostStatus, HostTarget, ServerOptions } from '#shared/setup/hosts';
import { tryRequest, type Answer } from '../live/requests';
import { Listing } from './Listing';
import { useAnswer } from './use-answer';
import { Verdict } from './Verdict';

export type HostAction = 'add' | 'remove' | 'verify';
const SMALL_TOOLSET = 'nxt-core';

/** Starts the server as the host would, from what its file now says. */
function Handshake({ target, next }: { target: HostTarget; next?: string }): ReactElement {
  const { result, error } = useAnswer('verifyHost', target);
  // The server can answer while the host itself cannot use the file.
  const { result: hosts } = useAnswer('listHosts', {});
  const warning = hosts?.find(({ host }) => host === target.host)?.notes.join(' ');
  const detail = result && [result.command, ...result.args].join(' ');
  const problem = result?.ok === false ? result.problem : error?.text;
  if (result?.ok && warning)
    return (
      <Verdict
        advice={{ status: 'warning', title: 'The server answers, but one thing is left', next: warning, detail }}
      />
    );
  if (result?.ok && hosts)
    return (
      <Verdict advice={{ status: 'ok', title: `The server answers, with ${result.toolCount} tools`, next, detail }} />
    );
  return (
    <Verdict
      advice={
        problem === undefined
          ? undefined
          : { status: 'failed', title: 'The server does not answer', next: problem, detail }
      }
    />
  );
}

function Written({ change, action }: { change: HostChange; action: HostAction }): ReactElement {
  const { host, file, next, backup } = change;
  const tryIt = 'Then ask it: "What is my robot\'s battery level?"';
  return (
    <>
      {action === 'add' ? (
        <Handshake target={{ host, file }} next={[next, tryIt].join(' ')} />
      ) : (
        <Verdict advice={{ status: 'ok', title: 'The entry is removed', next }} />
      )}
      {backup && (
        <Text size="xs" c="dimmed">
          The file as it was: {backup}
        </Text>
      )}
    </>
  );
}

interface Props {
  host: HostStatus;
  action: HostAction;
  onClose: () => void;
}

export function HostDialog({ host, action, onClose }: Props): ReactElement {
  const [file, setFile] = useState(host.file ?? host.candidates[0]);
  const [options, setOptions] = useState<ServerOptions>({});
  const [written, setWritten] = useState<Answer<'addHost' | 'removeHost'> | 'writing'>();
  const target = { host: host.host, file };
  const change = typeof written === 'object' && 'result' in written ? written.result : undefined;
  const isPlanning = action !== 'verify' && !change;
  const { result: plan, error: planError } = useAnswer(
    'planHost',
    isPlanning ? { ...target, ...options, action } : undefined,
  );
  const error = typeof written === 'object' && 'error' in written ? written.error : planError;
  const write = async (): Promise<void> => {
    setWritten('writing');
    setWritten(
      await (action === 'add' ? tryRequest('addHost', { ...target, ...options }) : tryRequest('removeHost', target)),
    );
  };
  return (
    <Modal opened title={host.name} size="xl" onClose={onClose}>
      <Stack gap="sm" className="selectable" style={{ overflowWrap: 'anywhere' }}>
        {action === 'verify' && <Handshake target={target} />}
        {change && <Written change={change} action={action} />}
        {isPlanning && (
          <>
            {host.file ? (
              <Text size="sm">This changes {file}, and keeps a backup. The rest of the file stays as it is.</Text>
            ) : (
              <Select
                label="File to change"
                data={host.candidates}
                value={file}
                onChange={(chosen) => setFile(chosen ?? file)}
              />
            )}
            {plan ? (
              <Listing text={plan.diff || 'Nothing would change.'} isDiff />
            ) : (
              !error && <Verdict advice={undefined} />
            )}
            {plan?.notes.map((note) => (
              <Text key={note} size="xs" c="dimmed">
                {note}
              </Text>
            ))}
            {error && <Verdict advice={{ status: 'failed', title: 'The file was not changed', next: error.text }} />}
          </>
        )}
        <Group justify="flex-end" gap="xs">
          {isPlanning && action === 'add' && host.capsTools && (
            <Checkbox
              mr="auto"
              size="xs"
              label={`Only the ${TOOLSETS[SMALL_TOOLSET].length} main tools (${SMALL_TOOLSET}), since this host limits their number`}
              checked={(options.toolsets ?? host.toolsets) === SMALL_TOOLSET}
              onChange={({ target: { checked } }) => setOptions({ toolsets: checked ? SMALL_TOOLSET : 'nxt' })}
            />
          )}
          <Button variant={isPlanning ? 'default' : 'filled'} onClick={onClose}>
            {isPlanning ? 'Cancel' : 'Done'}
          </Button>
          {isPlanning && (
            <Button
              color={action === 'remove' ? 'red.9' : undefined}
              disabled={!plan}
              loading={written === 'writing'}
              onClick={() => void write()}
            >
              {action === 'add' ? 'Register and test' : 'Remove it'}
            </Button>
          )}
        </Group>
      </Stack>
    </Modal>
  );
}
