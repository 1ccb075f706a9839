import { Paper, SegmentedControl, Stack, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import type { BackendName } from '#shared/siemens-nx/offer';
import { Section } from '../../app/Section';
import { callTool } from '../../live/requests';
import type { Look } from './actions';

export function Modeller({ chosen: { backend = 'bridge', workspace = '' } }: Pick<Look, 'chosen'>): ReactElement {
  const [typed, setTyped] = useState(workspace);
  const save = (): void => {
    if (typed !== workspace) void callTool('nx_window_configure', { backend, workspace: typed });
  };
  return (
    <Section title="Modeller">
      <Paper p="sm">
        <Stack gap={8}>
          <SegmentedControl<BackendName>
            size="xs"
            aria-label="Modeller"
            data={[
              { value: 'bridge', label: 'Siemens NX' },
              { value: 'builtin', label: 'Built-in' },
            ]}
            value={backend}
            onChange={(next) => void callTool('nx_window_configure', { backend: next, workspace: typed })}
          />
          <TextInput
            size="xs"
            label="Workspace"
            placeholder="The full path of a folder for parts"
            title={typed}
            maxLength={1024}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            onBlur={save}
            onKeyDown={({ key }) => key === 'Enter' && save()}
          />
          <Text size="xs" c="dimmed">
            Hosts use these too, unless they set their own.
          </Text>
        </Stack>
      </Paper>
    </Section>
  );
}
