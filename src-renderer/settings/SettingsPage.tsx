import { Paper, SegmentedControl, SimpleGrid, Stack, Text } from '@mantine/core';
import { FileWarning } from 'lucide-react';
import type { ReactElement } from 'react';
import { STOP_KEY, STOP_SHORTCUT } from '#shared/ipc';
import { PRODUCT_NAME, VERSION } from '#shared/product';
import { EmptyState } from '../app/EmptyState';
import { usePreferences, type Preferences } from '../app/preferences';
import { Section } from '../app/Section';
import { toFailure } from '../live/failure';
import { useLive } from '../live/store';
import { HostSettings } from './HostSettings';
import { ProfileSettings } from './ProfileSettings';
import { SafetySettings } from './SafetySettings';
import { Setting } from './Setting';

const THEMES: { value: Preferences['theme']; label: string }[] = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

function AppSettings(): ReactElement {
  const theme = usePreferences((preferences) => preferences.theme);
  const hasShortcut = useLive(({ desktop }) => desktop?.hasShortcut);
  return (
    <Section title="App">
      <Paper p="sm">
        <Stack gap="sm">
          <Setting label="Theme">
            <SegmentedControl
              size="xs"
              aria-label="Theme"
              data={THEMES}
              value={theme}
              onChange={(chosen) => usePreferences.setState({ theme: chosen })}
            />
          </Setting>
          <Setting
            label="Keys for STOP"
            hint={`${STOP_KEY} in this window. ${hasShortcut ? `${STOP_SHORTCUT} in any program.` : `${STOP_SHORTCUT}, for other programs, is taken or not allowed here: use the tray.`}`}
          />
          <Text size="xs" c="dimmed" className="selectable">
            {PRODUCT_NAME} {VERSION}
          </Text>
        </Stack>
      </Paper>
    </Section>
  );
}

export function SettingsPage(): ReactElement {
  const settings = useLive(({ state }) => state?.settings);
  const error = useLive(({ state }) => (state?.nxt.status.kind === 'failed' ? state.nxt.status.error : undefined));
  if (!settings) {
    return (
      <EmptyState icon={FileWarning} title="The settings cannot be read">
        {error ? toFailure(error).text : 'Repair or delete settings.json.'} Until then nothing moves.
      </EmptyState>
    );
  }
  return (
    <SimpleGrid cols={2} spacing={16} maw={1200}>
      <Stack gap={8}>
        <SafetySettings settings={settings} />
        <ProfileSettings />
      </Stack>
      <Stack gap={8}>
        <HostSettings settings={settings} />
        <AppSettings />
      </Stack>
    </SimpleGrid>
  );
}
