import { Badge, Button, Group, Paper, Select, Stack, Text } from '@mantine/core';
import { ChartLine } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { ANALOG_PINS, FULL_SCALE, PINS } from '#shared/devices/microbit/board';
import { WINDOW_NAME } from '#shared/product';
import { IconButton } from '../../app/IconButton';
import { NumberField } from '../../app/NumberField';
import { readNumber } from '../../app/read-number';
import { Section } from '../../app/Section';
import { callLeashed, explainEnding } from '../../jog/leash';
import { callTool } from '../../live/requests';
import { useIsLatched, useLive } from '../../live/store';
import { showOnChart } from '../../telemetry/view';
import { useBoard } from './use-board';

const POWER = { min: 1, max: 100, unit: '%' };
const OPTIONS = PINS.map((pin) => ({ value: String(pin), label: `Pin ${pin}` }));

export function Pins(): ReactElement {
  const outputs = useBoard((board) => board.outputs) ?? [];
  const isLatched = useIsLatched();
  const duration_seconds = useLive(({ state }) => state?.settings?.maxRunSeconds) ?? 1;
  const [pin, setPin] = useState(1);
  const [typed, setTyped] = useState('100');
  const power = readNumber(typed, POWER).value;
  const [reading, setReading] = useState<string>();
  const [cancels] = useState(() => new Set<() => void>());
  useEffect(() => () => cancels.forEach((cancel) => cancel()), [cancels]);

  const isAnalog = ANALOG_PINS.includes(pin);
  const isOn = outputs.some((output) => output.pin === pin);
  const switchOn = async (): Promise<void> => {
    if (power === undefined) return;
    const { ended, cancel } = callLeashed('microbit_write_pin', { pin, power, duration_seconds });
    cancels.add(cancel);
    setReading(undefined);
    explainEnding(await ended);
    cancels.delete(cancel);
  };
  const read = async (): Promise<void> => {
    const result = await callTool('microbit_read_pin', { pin, mode: isAnalog ? 'analog' : 'digital' });
    setReading(result && `Pin ${pin} read ${result.value}${isAnalog ? ` of ${FULL_SCALE}` : ''}.`);
  };
  return (
    <Section title="Pins" grows>
      <Paper p="sm" flex={1}>
        <Stack gap={8}>
          <Group gap={6} wrap="nowrap" align="flex-start">
            <Select
              flex={1}
              aria-label="Pin"
              data={OPTIONS}
              value={String(pin)}
              onChange={(chosen) => setPin(Number(chosen))}
            />
            <NumberField
              flex={1}
              aria-label="Power"
              rule={POWER}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <Button
              variant="light"
              flex="none"
              disabled={isLatched || power === undefined}
              onClick={() => void switchOn()}
            >
              Switch on
            </Button>
            <Button variant="default" flex="none" disabled={isOn} onClick={() => void read()}>
              Read
            </Button>
            <IconButton
              size={30}
              icon={ChartLine}
              label={`Chart the input of pin ${pin}`}
              disabled={!isAnalog || isOn}
              onClick={() => void read().then(() => showOnChart([`microbit:input_${pin}`]))}
            />
          </Group>
          <Text size="sm" role="status" display={reading ? undefined : 'contents'}>
            {reading}
          </Text>
          {outputs.map((output) => (
            <Group key={output.pin} gap="xs" wrap="nowrap" role="group" aria-label={`Pin ${output.pin}`}>
              <span className="port">{output.pin}</span>
              <Badge color="green" size="sm" flex="none">
                on at {output.power} %
              </Badge>
              <Text size="xs" c="dimmed" truncate flex={1}>
                {output.owner === WINDOW_NAME ? 'You' : output.owner}
              </Text>
              <Button variant="default" flex="none" onClick={() => void callTool('microbit_stop', { pin: output.pin })}>
                Switch off
              </Button>
            </Group>
          ))}
          {outputs.length === 0 && (
            <Text size="xs" c="dimmed">
              All pins are off. One that you switch on goes off when you leave this page or this window.
            </Text>
          )}
        </Stack>
      </Paper>
    </Section>
  );
}
