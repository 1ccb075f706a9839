import { Group, Select, Slider, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { usePreferences } from '../app/preferences';
import { useLive } from '../live/store';

const STEPS = [1, 5, 15, 45, 90, 180, 360];

/** `ownLimit` is a device's, below the person's cap. */
export function JogSettings({ ownLimit = 100 }: { ownLimit?: number }): ReactElement {
  const { jogSpeed, stepDegrees } = usePreferences();
  const cap = Math.min(ownLimit, useLive(({ state }) => state?.settings?.powerCap) ?? 100);
  return (
    <Group gap={8} wrap="nowrap" fz="xs">
      {cap < jogSpeed && (
        <Text inherit c="var(--caution)">
          Capped at {cap}
        </Text>
      )}
      <Text inherit c="dimmed">
        Speed
      </Text>
      <Slider
        w={120}
        size="sm"
        min={5}
        max={100}
        step={5}
        label={null}
        thumbLabel="Jog speed"
        value={jogSpeed}
        onChange={(speed) => usePreferences.setState({ jogSpeed: speed })}
      />
      <Text inherit fw={600} w={26}>
        {jogSpeed}
      </Text>
      <Text inherit c="dimmed">
        Step
      </Text>
      <Select
        aria-label="Step"
        className="low"
        w={76}
        data={STEPS.map((degrees) => ({ value: String(degrees), label: `${degrees}°` }))}
        value={String(stepDegrees)}
        onChange={(degrees) => usePreferences.setState({ stepDegrees: Number(degrees) })}
      />
    </Group>
  );
}
