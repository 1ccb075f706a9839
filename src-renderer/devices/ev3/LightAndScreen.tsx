import { Group, Paper, Select } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import { STOCK_LIGHTS, type LedColor } from '#shared/devices/ev3/ports';
import { LONGEST_SCREEN_TEXT } from '#shared/devices/ev3/tools/stock-tools';
import type { Ev3Button } from '#shared/devices/ev3/view';
import { Hint, Section } from '../../app/Section';
import { callTool } from '../../live/requests';
import { TextAndBeep } from './TextAndBeep';

/** For LEGO's firmware, which has one light and cannot speak. */
export const LightAndScreen = memo(function LightAndScreen({
  light,
  buttons,
}: {
  light?: LedColor;
  buttons: Ev3Button[];
}): ReactElement {
  const held = <Hint text={buttons.length > 0 ? `Held: ${buttons.join(', ')}` : 'No button is held'} />;
  return (
    <Section title="Light, screen and sound" aside={held}>
      <Paper p={10}>
        <Group gap={6} wrap="nowrap">
          <Select
            w={122}
            aria-label="Light"
            placeholder="Light"
            data={STOCK_LIGHTS.map((value) => ({ value, label: `Light: ${value}` }))}
            value={light ?? null}
            onChange={(color) => color && void callTool('ev3_set_leds', { color })}
          />
          <TextAndBeep
            label="Text for the screen"
            maxLength={LONGEST_SCREEN_TEXT}
            action="Show"
            mayBeBlank
            onSend={(text) => callTool('ev3_show_text', { text })}
          />
        </Group>
      </Paper>
    </Section>
  );
});
