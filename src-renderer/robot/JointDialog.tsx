import { Button, Checkbox, Select, SimpleGrid, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { SENSOR_PORTS } from '#shared/devices/nxt/ports';
import { jointFields, jointName, JOINT_DEFAULTS, type Joint } from '#shared/robot/profile';
import { FormDialog } from '../app/FormDialog';
import { NumberField } from '../app/NumberField';
import { readNumber, ruleOf } from '../app/read-number';
import { callTool, tryTool } from '../live/requests';
import { asPort, toolOf, useRobotKind, type Port } from './kind';

const NUMBERS = {
  gear_ratio: { label: 'Gear ratio', unit: '', description: 'Motor turns per turn of the joint.' },
  backlash_degrees: { label: 'Backlash', unit: '°', description: 'The play in its gears.' },
  min_degrees: { label: 'Lower limit', unit: '°', description: 'Empty for none.' },
  max_degrees: { label: 'Upper limit', unit: '°', description: 'Empty for none.' },
  home_degrees: { label: 'Angle at home', unit: '°', description: 'What it counts from.' },
};
type NumberName = keyof typeof NUMBERS;
const NUMBER_NAMES = Object.keys(NUMBERS) as NumberName[];
const LIMITS: NumberName[] = ['min_degrees', 'max_degrees'];
const ruleFor = (name: NumberName): ReturnType<typeof ruleOf> => ruleOf(jointFields[name], NUMBERS[name].unit);

const HOMES = [
  { value: 'here', label: 'Where I put it' },
  { value: 'end_stop', label: 'An end stop' },
  { value: 'touch', label: 'A touch sensor' },
] as const;
const ENDS = [
  { value: 'min', label: 'The lower end' },
  { value: 'max', label: 'The upper end' },
] as const;

interface Props {
  /** Absent for a new one. */
  joint?: Joint;
  joints: Joint[];
  freePort?: Port;
  onClose: () => void;
}

export function JointDialog({ joint, joints, freePort, onClose }: Props): ReactElement {
  const kind = useRobotKind();
  const tool = toolOf(kind, 'set_joint');
  const [choices, setChoices] = useState<Joint>({ ...JOINT_DEFAULTS, name: '', port: freePort ?? 'A', ...joint });
  const [typed, setTyped] = useState(() =>
    Object.fromEntries(NUMBER_NAMES.map((name) => [name, String(choices[name] ?? '')])),
  );
  const choose = (changes: Partial<Joint>): void => setChoices({ ...choices, ...changes });
  const { name, port, reversed, home, home_direction, home_touch_port = 1 } = choices;

  const save = async (): Promise<string | undefined> => {
    if (!jointName.safeParse(name).success)
      return 'Give it a name that begins with a letter, and has only letters, digits, _ and -.';
    if (!joint && joints.some((other) => other.name.toLowerCase() === name.toLowerCase()))
      return `There is a joint ${name} already. Choose another name.`;
    const numbers: Partial<Record<NumberName, number>> = {};
    for (const field of NUMBER_NAMES.filter((one) => !LIMITS.includes(one) || typed[one]?.trim())) {
      const { value, problem } = readNumber(typed[field] ?? '', ruleFor(field));
      if (value === undefined) return `${NUMBERS[field].label}: ${problem}`;
      numbers[field] = value;
    }
    if ((numbers.min_degrees ?? -Infinity) >= (numbers.max_degrees ?? Infinity))
      return 'Make the lower limit the smaller of the two.';
    const homing = { home, home_direction, ...(home === 'touch' && { home_touch_port }) };
    return (await tryTool(tool, { name, port: asPort(port), reversed, ...homing, ...numbers, drop_limits: true })).error
      ?.text;
  };
  const field = (one: NumberName): ReactElement => (
    <NumberField
      label={NUMBERS[one].label}
      description={NUMBERS[one].description}
      rule={ruleFor(one)}
      value={typed[one] ?? ''}
      onChange={({ target }) => setTyped({ ...typed, [one]: target.value })}
    />
  );
  const remove = joint && (
    <Button
      variant="default"
      c="var(--danger)"
      onClick={() => void callTool(tool, { name, remove: true }).then(onClose)}
    >
      Remove
    </Button>
  );
  return (
    <FormDialog title={joint ? `Joint ${joint.name}` : 'New joint'} onSave={save} onClose={onClose} aside={remove}>
      <SimpleGrid cols={2} verticalSpacing="xs">
        <TextInput
          size="xs"
          label="Name"
          placeholder="arm"
          data-autofocus={joint ? undefined : true}
          readOnly={joint !== undefined}
          variant={joint ? 'filled' : 'default'}
          value={name}
          onChange={({ target }) => choose({ name: target.value.trim() })}
        />
        <Select
          size="xs"
          label="Motor"
          data={kind.ports}
          value={port}
          onChange={(chosen) => chosen && choose({ port: chosen })}
        />
        {field('gear_ratio')}
        {field('backlash_degrees')}
        {field('min_degrees')}
        {field('max_degrees')}
        <Select
          size="xs"
          label="Home"
          description="How it finds its place."
          data={HOMES}
          value={home}
          onChange={(chosen) => chosen && choose({ home: chosen })}
        />
        {field('home_degrees')}
        {home !== 'here' && (
          <Select
            size="xs"
            label="Home is at"
            data={ENDS}
            value={home_direction}
            onChange={(chosen) => chosen && choose({ home_direction: chosen })}
          />
        )}
        {home === 'touch' && (
          <Select
            size="xs"
            label="Port of the touch sensor"
            data={SENSOR_PORTS.map(String)}
            value={String(home_touch_port)}
            onChange={(chosen) => chosen && choose({ home_touch_port: Number(chosen) })}
          />
        )}
      </SimpleGrid>
      <Checkbox
        size="xs"
        label="Reversed: positive power makes the angle smaller"
        checked={reversed}
        onChange={({ target }) => choose({ reversed: target.checked })}
      />
    </FormDialog>
  );
}
