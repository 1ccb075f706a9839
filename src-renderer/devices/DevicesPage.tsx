import { Group, SegmentedControl, Stack, Switch } from '@mantine/core';
import { lazy, Suspense, type ComponentType, type ReactElement } from 'react';
import { ADD_ON_NAMES, MANIFESTS, type AddOnName } from '#shared/catalog';
import { EmptyState } from '../app/EmptyState';
import { PageGuard } from '../app/PageGuard';
import { usePreferences } from '../app/preferences';
import { useToolsets } from '../settings/use-toolsets';

/** Each add-on has a folder here, under its name. */
const PANELS = Object.fromEntries(
  Object.entries(import.meta.glob<{ default: ComponentType }>('./*/Panel.tsx')).map(([path, load]) => [
    path,
    lazy(load),
  ]),
);

export function DevicesPage(): ReactElement {
  const panel = usePreferences((preferences) => preferences.panel);
  const [toolsets, setToolsets] = useToolsets();
  const Panel = PANELS[`./${panel}/Panel.tsx`];
  const offer = (isOn: boolean): void =>
    setToolsets(isOn ? [...toolsets, panel] : toolsets.filter((name) => name !== panel));
  return (
    <Stack gap={8} flex={1} pt={4}>
      <Group justify="space-between" wrap="nowrap">
        <SegmentedControl<AddOnName>
          size="xs"
          aria-label="Device"
          bg="var(--line)"
          data={ADD_ON_NAMES.map((value) => ({ value, label: MANIFESTS[value].label }))}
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
        <Suspense fallback={<EmptyState title="Loading" />}>{Panel && <Panel />}</Suspense>
      </PageGuard>
    </Stack>
  );
}
