import { Group, Slider, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { request } from '../live/store';

export function PowerCap({ cap }: { cap: number }): ReactElement {
  const [dragged, setDragged] = useState<number>();
  const save = (powerCap: number): void => void request('limits', { powerCap }).finally(() => setDragged(undefined));
  return (
    <Group gap="xs" wrap="nowrap" title="The most power that any tool may use">
      <Text size="xs" c="dimmed">
        Power cap
      </Text>
      <Slider
        w={130}
        size="sm"
        min={5}
        max={100}
        step={5}
        label={null}
        thumbLabel="Power cap"
        value={dragged ?? cap}
        onChange={setDragged}
        onChangeEnd={save}
      />
      <Text size="xs" fw={600} w={24} ta="right">
        {dragged ?? cap}
      </Text>
    </Group>
  );
}
