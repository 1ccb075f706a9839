import { Group, SegmentedControl, Stack, Switch } from '@mantine/core';
import { lazy, Suspense, type ComponentType, type ReactElement } from 'react';
import { ADD_ON_NAMES, ADD_ONS, type AddOnName } from '#shared/add-ons';
import { EmptyState } from '../app/EmptyState';
import { PageGuard } from '../app/PageGuard';
import { usePreferences } from '../app/preferences';
import { useToolsets } from '../settings/use-toolsets';

const PANELS: Record<AddOnName, ComponentType> = {
  ev3: lazy(() => import('./ev3/Panel')),
  microbit: lazy(() => import('./microbit/Panel')),
  networktables: lazy(() => import('./networktables/Panel')),
  'siemens-nx': lazy(() => import('./siemens-nx/Panel')),
};

export function DevicesPage(): ReactElement {
  const panel = usePreferences((preferences) => preferences.panel);
  const [toolsets, setToolsets] = useToolsets();
  const Panel = PANELS[panel];
  const offer = (isOn: boolean): void =>
    setToolsets(isOn ? [...toolsets, panel] : toolsets.filter((name) => name !== panel));
  return (
    <Stack gap={8} flex={1} pt={4}>
      <Group justify="space-between" wrap="nowrap">
        <SegmentedControl<AddOnName>
          size="xs"
          aria-label="Device"
          bg="var(--line)"
          data={ADD_ON_NAMES.map((value) => ({ value, label: ADD_ONS[value].label }))}
          value={panel}
          onChange={(chosen) => usePreferences.setState({ panel: chosen })}
        />
        <Switch
          size="xs"
          label="Offer its tools to hosts, from their next start"
          labelPosition="left"
          checked={toolsets.includes(panel)}
          onChange={({ target }) => offer(target.checked)}
        />
      </Group>
      <PageGuard key={panel}>
        <Suspense fallback={<EmptyState title="Loading" />}>
          <Panel />
        </Suspense>
      </PageGuard>
    </Stack>
  );
}
