import { Button, Group, Stack } from '@mantine/core';
import { ArrowRight, ChevronsLeft, ChevronsRight, Minus, Plus } from 'lucide-react';
import { memo, useState, type ReactElement, type ReactNode } from 'react';
import { degrees as anyDegrees } from '#shared/robot/fields';
import { jointDegrees, type JointState } from '#shared/robot/profile';
import { submitting } from '../app/forms';
import { IconButton } from '../app/IconButton';
import { NumberField } from '../app/NumberField';
import { usePreferences } from '../app/preferences';
import { readNumber, ruleOf } from '../app/read-number';
import { callTool } from '../live/requests';
import { useIsLatched } from '../live/store';
import { toolOf, useRobotKind, type Port } from '../robot/kind';
import { HoldButton } from './HoldButton';
import { explainEnding, type JogResult } from './leash';
import { addStep, dropSteps } from './steps';
import { useMoves } from './use-moves';

const SMALL = { variant: 'default', size: 'compact-xs', h: 26, px: 0, flex: 1, fw: 500 } as const;

function rangeOf(joint: JointState | undefined): { rule: ReturnType<typeof ruleOf>; placeholder: string } {
  if (!joint) return { rule: ruleOf(anyDegrees, '°'), placeholder: 'Go to position' };
  const { min_degrees: least, max_degrees: most } = joint;
  const schema = jointDegrees.min(least ?? -Infinity).max(most ?? Infinity);
  return {
    rule: ruleOf(schema, '°'),
    placeholder: least === undefined || most === undefined ? 'Go to angle' : `Go to ${least} … ${most}°`,
  };
}

interface Props {
  port: Port;
  /** With one, all is in its degrees and its direction. */
  joint?: JointState;
  /** Goes at the end of the last row. */
  extra?: ReactNode;
}

export const MotorControls = memo(function MotorControls({ port, joint, extra }: Props): ReactElement {
  const kind = useRobotKind();
  const { jogSpeed, stepDegrees } = usePreferences();
  const isLatched = useIsLatched();
  const moves = useMoves(port, joint);
  const [typed, setTyped] = useState('');
  const { rule, placeholder } = rangeOf(joint);
  const target = readNumber(typed, rule).value;
  const [name, power] = [joint?.name ?? port, joint?.reversed ? -jogSpeed : jogSpeed];
  const step = (by: number): void => void addStep(toolOf(kind, 'jog'), port, () => moves.by(by));
  const instead = (command: () => Promise<JogResult>): void => {
    dropSteps(toolOf(kind, 'jog'), [port]);
    void command().then(explainEnding);
  };
  const halt = (brake: boolean): void =>
    instead(async () => ({ result: await callTool(toolOf(kind, 'stop_motors'), { ports: [port], brake }) }));
  // With no limits to stop it, a joint that is not homed moves only while a button is held.
  const mayMove = !isLatched && (!joint || joint.position_degrees !== undefined);
  const canGo = mayMove && target !== undefined;
  const stepper = { flex: 1, disabled: !mayMove };
  return (
    <Stack gap={5}>
      <Group gap={4} wrap="nowrap">
        <HoldButton
          icon={ChevronsLeft}
          label={`Hold to run ${name} backwards`}
          command={{ ports: [port], powers: [-power] }}
        />
        <IconButton
          {...stepper}
          icon={Minus}
          label={`Step ${name} back ${stepDegrees}°`}
          onClick={() => step(-stepDegrees)}
        />
        <IconButton
          {...stepper}
          icon={Plus}
          label={`Step ${name} forward ${stepDegrees}°`}
          onClick={() => step(stepDegrees)}
        />
        <HoldButton
          icon={ChevronsRight}
          label={`Hold to run ${name} forwards`}
          command={{ ports: [port], powers: [power] }}
        />
      </Group>
      <form onSubmit={submitting(() => canGo && instead(() => moves.to(target)))}>
        <NumberField
          aria-label={`Position for ${name}`}
          placeholder={placeholder}
          rule={rule}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          rightSection={
            <IconButton
              icon={ArrowRight}
              label={`Move ${name} there`}
              type="submit"
              variant="light"
              size={24}
              disabled={!canGo}
            />
          }
        />
      </form>
      <Group gap={4} wrap="nowrap">
        {joint ? (
          <Button
            {...SMALL}
            title={
              joint.home === 'here' ? `Say that it stands at ${joint.home_degrees}° now` : 'Move it gently to its home'
            }
            disabled={isLatched}
            onClick={() => instead(() => moves.home(joint))}
          >
            Home
          </Button>
        ) : (
          <Button
            {...SMALL}
            title="Make this position 0°"
            onClick={() => void callTool(toolOf(kind, 'zero_motor_position'), { port })}
          >
            Zero
          </Button>
        )}
        <Button {...SMALL} title={kind.canCoast ? 'Stop, and hold the position' : 'Stop it'} onClick={() => halt(true)}>
          Brake
        </Button>
        {kind.canCoast && (
          <Button {...SMALL} title="Let it turn freely" onClick={() => halt(false)}>
            Coast
          </Button>
        )}
        {extra}
      </Group>
    </Stack>
  );
});
