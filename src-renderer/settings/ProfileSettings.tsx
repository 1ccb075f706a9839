import { Checkbox, Paper, SegmentedControl, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { MOTOR_PORTS, type MotorPort } from '#shared/devices/nxt/ports';
import { geometryFields, type RobotProfile } from '#shared/robot/profile';
import { ruleOf } from '../app/read-number';
import { Section } from '../app/Section';
import { useBrick } from '../live/store';
import { changeProfile } from './configure';
import { NumberSetting, Setting } from './Setting';

const SIZES = [
  { field: 'wheel_diameter_mm', label: 'Wheel diameter', unit: 'mm', hint: 'It is printed on the tyre.' },
  { field: 'track_width_mm', label: 'Track width', unit: 'mm', hint: geometryFields.track_width_mm.description },
  { field: 'gear_ratio', label: 'Gear ratio', unit: '', hint: geometryFields.gear_ratio.description },
] as const;

function Wheel({ side, profile }: { side: 'left' | 'right'; profile: RobotProfile }): ReactElement {
  const [own, other] =
    side === 'left' ? (['left_port', 'right_port'] as const) : (['right_port', 'left_port'] as const);
  const label = side === 'left' ? 'Left wheel' : 'Right wheel';
  // Picking the other wheel's port swaps the two.
  const move = (port: MotorPort): void =>
    void changeProfile({ [own]: port, ...(port === profile[other] && { [other]: profile[own] }) });
  return (
    <Setting label={label}>
      <Checkbox
        size="xs"
        mr="xs"
        label="Reversed"
        aria-label={`${label} reversed`}
        checked={profile[`${side}_reversed`]}
        onChange={({ target }) => void changeProfile({ [`${side}_reversed`]: target.checked })}
      />
      <SegmentedControl
        size="xs"
        w={110}
        aria-label={label}
        data={[...MOTOR_PORTS]}
        value={profile[own]}
        onChange={move}
      />
    </Setting>
  );
}

export function ProfileSettings(): ReactElement {
  const profile = useBrick((brick) => brick.profile);
  const name = useBrick(({ info }) => info.name);
  return (
    <Section
      title="Robot profile"
      aside={
        name && (
          <Text size="xs" c="dimmed">
            Kept for {name}
          </Text>
        )
      }
    >
      <Paper p="sm">
        {profile ? (
          <Stack gap="xs">
            <Wheel side="left" profile={profile} />
            <Wheel side="right" profile={profile} />
            {SIZES.map(({ field, label, unit, hint }) => (
              <NumberSetting
                key={field}
                label={label}
                hint={hint}
                rule={ruleOf(geometryFields[field], unit)}
                value={profile[field]}
                onSave={(value) => changeProfile({ [field]: value })}
              />
            ))}
          </Stack>
        ) : (
          <Text size="sm" c="dimmed">
            Each brick has its own. Connect one to say how its robot is built.
          </Text>
        )}
      </Paper>
    </Section>
  );
}
