// What stops the NXT when this computer no longer can, and why.
import { Anchor, Group, Paper, Text } from '@mantine/core';
import { ShieldAlert, ShieldCheck, ShieldOff, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Protection } from '#shared/devices/nxt/protection';
import { clockTime } from '../app/format';
import { showPage, usePreferences } from '../app/preferences';
import { Section } from '../app/Section';
import { useBrick } from '../live/store';
import { TRIP_WORDS, useTrip } from './trip';

const KINDS: Record<Protection['kind'], { Icon: LucideIcon; color: string; label: string }> = {
  guard: { Icon: ShieldCheck, color: 'var(--good)', label: 'NXT guard on' },
  travel_limit: { Icon: ShieldAlert, color: 'var(--caution)', label: 'NXT travel limit only' },
  none: { Icon: ShieldOff, color: 'var(--caution)', label: 'NXT not guarded' },
};

export function ProtectionStatus(): ReactElement | undefined {
  const kind = useBrick(({ protection }) => protection.kind);
  const note = useBrick(({ protection }) => protection.note);
  // Under another device's panel, it would read as if it were about that one.
  const isAboutOthers = usePreferences(({ page }) => page === 'Devices');
  if (!kind || isAboutOthers) return undefined;
  const { Icon, color, label } = KINDS[kind];
  return (
    <Group role="group" aria-label="Protection in force" gap={8} px={16} wrap="nowrap" miw={0} fz="xs">
      <Icon size={18} color={color} style={{ flex: 'none' }} aria-hidden />
      <Anchor component="button" inherit fw={600} c={color} flex="none" onClick={() => showPage('Brick')}>
        {label}
      </Anchor>
      <Text inherit c="dimmed" truncate title={note}>
        {note}
      </Text>
    </Group>
  );
}

export function ProtectionSection(): ReactElement | undefined {
  const protection = useBrick((brick) => brick.protection);
  const { trip } = useTrip();
  if (!protection) return undefined;
  const { kind, reason, note, brakes_after_ms } = protection;
  const { Icon, color, label } = KINDS[kind];
  return (
    <Section title="Protection">
      <Paper p="sm">
        <Group gap="sm" wrap="nowrap" align="flex-start">
          <Icon size={20} color={color} style={{ flex: 'none' }} aria-hidden />
          <div className="selectable">
            <Text size="sm">
              <b>{label}.</b> {note}{' '}
              {brakes_after_ms !== undefined && `On this link it waits ${Math.round(brakes_after_ms)}\u00a0ms.`}
              {reason === 'turned_off' && (
                <Anchor
                  component="button"
                  inherit
                  c="var(--accent)"
                  underline="always"
                  onClick={() => showPage('Settings')}
                >
                  Open Settings
                </Anchor>
              )}
            </Text>
            {trip && (
              <Text size="xs" c="dimmed" mt={4}>
                It last braked at {clockTime.format(trip.at)}, because {TRIP_WORDS[trip.cause]}
              </Text>
            )}
          </div>
        </Group>
      </Paper>
    </Section>
  );
}
