import { Paper, SegmentedControl, Stack, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import type { BackendName } from '#shared/devices/siemens-nx/offer';
import { useSavedText } from '../../app/saved-text';
import { Section } from '../../app/Section';
import { callTool } from '../../live/requests';
import type { Look } from './actions';

export function Modeller({ chosen: { backend = 'bridge', workspace = '' } }: Pick<Look, 'chosen'>): ReactElement {
  // The panel gets the new value a moment after the call.
  const [saved, setSaved] = useState(workspace);
  const field = useSavedText(saved, async (typed) => {
    if (await callTool('nx_window_configure', { backend, workspace: typed })) setSaved(typed);
  });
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
            onChange={(next) => void callTool('nx_window_configure', { backend: next, workspace: field.value })}
          />
          <TextInput
            size="xs"
            label="Workspace"
            placeholder="The full path of a folder for parts"
            title={field.value}
            maxLength={1024}
            {...field}
          />
          <Text size="xs" c="dimmed">
            Hosts use these too, unless they set their own.
          </Text>
        </Stack>
      </Paper>
    </Section>
  );
}
