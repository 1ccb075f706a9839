import { Button, Group, Stack } from '@mantine/core';
import { ArrowRight, ChevronsLeft, ChevronsRight, Minus, Plus } from 'lucide-react';
import { memo, useState, type ReactElement } from 'react';
import type { MotorPort } from '#shared/devices/nxt/ports';
import { position } from '#shared/devices/nxt/tools/fields';
import { submitting } from '../app/forms';
import { IconButton } from '../app/IconButton';
import { NumberField } from '../app/NumberField';
import { usePreferences } from '../app/preferences';
import { readNumber, ruleOf } from '../app/read-number';
import { callTool } from '../live/requests';
import { useIsLatched } from '../live/store';
import { HoldButton } from './HoldButton';
import { callLeashed, explainEnding } from './leash';
import { addStep, dropSteps } from './steps';

/** The longest that the tools allow, since a long step at a low speed is what the person asked for. */
const timeout_seconds = 300;
const POSITION = ruleOf(position, '°');
const SMALL = { variant: 'default', size: 'compact-xs', h: 26, px: 0, flex: 1, fw: 500 } as const;

export const MotorControls = memo(function MotorControls({ port }: { port: MotorPort }): ReactElement {
  const { jogSpeed: power, stepDegrees: degrees } = usePreferences();
  const isLatched = useIsLatched();
  const [typed, setTyped] = useState('');
  const target = readNumber(typed, POSITION).value;
  const step = (sign: number): void =>
    void addStep(
      'jog',
      port,
      () => callLeashed('move_motor_relative', { port, power: sign * power, degrees, timeout_seconds }).ended,
    );
  const goTo = (target_degrees: number): void => {
    dropSteps('jog', [port]);
    void callLeashed('move_motor_absolute', { port, power, target_degrees, timeout_seconds }).ended.then(explainEnding);
  };
  const halt = (brake: boolean): void => {
    dropSteps('jog', [port]);
    void callTool('stop_motor', { port, brake }).then((result) => explainEnding({ result }));
  };
  const canGo = !isLatched && target !== undefined;
  return (
    <Stack gap={5}>
      <Group gap={4} wrap="nowrap">
        <HoldButton
          icon={ChevronsLeft}
          label={`Hold to run ${port} backwards`}
          command={{ ports: [port], powers: [-power] }}
        />
        <IconButton
          icon={Minus}
          label={`Step ${port} back ${degrees}°`}
          flex={1}
          disabled={isLatched}
          onClick={() => step(-1)}
        />
        <IconButton
          icon={Plus}
          label={`Step ${port} forward ${degrees}°`}
          flex={1}
          disabled={isLatched}
          onClick={() => step(1)}
        />
        <HoldButton
          icon={ChevronsRight}
          label={`Hold to run ${port} forwards`}
          command={{ ports: [port], powers: [power] }}
        />
      </Group>
      <form onSubmit={submitting(() => canGo && goTo(target))}>
        <NumberField
          aria-label={`Position for ${port}`}
          placeholder="Go to position"
          rule={POSITION}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          rightSection={
            <IconButton
              icon={ArrowRight}
              label={`Move ${port} there`}
              type="submit"
              variant="light"
              size={24}
              disabled={!canGo}
            />
          }
        />
      </form>
      <Group gap={4} wrap="nowrap">
        <Button {...SMALL} title="Make this position 0°" onClick={() => void callTool('zero_motor_position', { port })}>
          Zero
        </Button>
        <Button {...SMALL} title="Stop, and hold the position" onClick={() => halt(true)}>
          Brake
        </Button>
        <Button {...SMALL} title="Let it turn freely" onClick={() => halt(false)}>
          Coast
        </Button>
      </Group>
    </Stack>
  );
});
