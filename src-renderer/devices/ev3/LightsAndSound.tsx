import { Group, Paper, Select } from '@mantine/core';
import { memo, useState, type ReactElement } from 'react';
import { LED_COLORS, LED_SIDES } from '#shared/devices/ev3/ports';
import { LONGEST_SPEECH } from '#shared/devices/ev3/tools/brick-tools';
import type { Ev3Readings } from '#shared/devices/ev3/view';
import { Section } from '../../app/Section';
import { callTool } from '../../live/requests';
import { TextAndBeep } from './TextAndBeep';

const SIDE_NAMES = { left: 'Left', right: 'Right' };

export const LightsAndSound = memo(function LightsAndSound({ leds }: Pick<Ev3Readings, 'leds'>): ReactElement {
  const [isSpeaking, setSpeaking] = useState(false);
  const speak = async (text: string): Promise<void> => {
    setSpeaking(true);
    await callTool('ev3_speak', { text });
    setSpeaking(false);
  };
  return (
    <Section title="Lights and sound">
      <Paper p={10}>
        <Group gap={6} wrap="nowrap">
          <Group gap={6} wrap="nowrap">
            {LED_SIDES.map((side) => (
              <Select
                key={side}
                w={122}
                aria-label={`${SIDE_NAMES[side]} light`}
                placeholder={`${SIDE_NAMES[side]} light`}
                data={LED_COLORS.map((value) => ({ value, label: `${SIDE_NAMES[side]}: ${value}` }))}
                value={leds[side] ?? null}
                onChange={(color) => color && void callTool('ev3_set_leds', { side, color })}
              />
            ))}
          </Group>
          <TextAndBeep label="Text to say" maxLength={LONGEST_SPEECH} action="Say" isBusy={isSpeaking} onSend={speak} />
        </Group>
      </Paper>
    </Section>
  );
});
