import { Button, List, Popover, Text } from '@mantine/core';
import { BatteryFull, BatteryLow, Bot, Signal, SignalLow, SignalMedium, TriangleAlert, Unlink } from 'lucide-react';
import type { ReactElement } from 'react';
import { countOf } from '../app/format';
import { useBrick, useLive, useReopened } from '../live/store';
import { connectionLabel } from './labels';

/** The firmware shows its own warning at about 6.1 V. */
export const LOW_BATTERY_MV = 6600;

const HEALTH = {
  good: { Icon: Signal, color: 'var(--good)', word: 'Good', why: 'The time for one exchange with the brick.' },
  slow: {
    Icon: SignalMedium,
    color: undefined,
    word: 'Slow',
    why: 'Usual for Bluetooth. Readings come less often than on USB.',
  },
  unsteady: {
    Icon: SignalLow,
    color: 'var(--caution)',
    word: 'Unsteady',
    why: 'Replies were lost. Check the cable or the distance.',
  },
};

export function LinkHealth(): ReactElement {
  const link = useBrick((brick) => brick.link);
  const isConnecting = useLive(({ state, offline }) => (state ? state.nxt.status.kind === 'connecting' : !offline));
  const idle = useReopened() ? 'Not watched' : 'No link';
  const { Icon, color, word, why } = link
    ? HEALTH[link.health]
    : { Icon: Unlink, color: undefined, word: undefined, why: undefined };
  return (
    <div className="indicator" role="group" aria-label="Link" title={why} style={{ minWidth: 118 }}>
      <Icon size={18} color={color} aria-hidden />
      {link ? `${word}, ${link.roundTripMs} ms` : isConnecting ? 'Connecting' : idle}
    </div>
  );
}

export function Battery(): ReactElement | undefined {
  const millivolts = useBrick(({ info }) => info.battery_mv);
  if (millivolts === undefined) return undefined;
  const isLow = millivolts < LOW_BATTERY_MV;
  return (
    <div className="indicator" role="group" aria-label="Battery" style={{ color: isLow ? 'var(--danger)' : undefined }}>
      {isLow ? <BatteryLow size={20} aria-hidden /> : <BatteryFull size={20} aria-hidden />}
      {(millivolts / 1000).toFixed(1)} V{isLow && ', low'}
    </div>
  );
}

export function Hosts(): ReactElement {
  const hosts = useLive(({ state }) => state?.hosts) ?? [];
  const isReadOnly = useLive(({ state }) => state?.settings?.hostsReadOnly);
  const elsewhere = useLive(({ state }) => state?.nxt.hostsElsewhere) ?? [];
  const label = hosts.length === 1 ? hosts.join() : hosts.length === 0 ? 'No host' : countOf(hosts.length, 'host');
  return (
    <Popover position="bottom-end" offset={20} shadow="md" width={280}>
      <Popover.Target>
        <Button
          variant={hosts.length > 0 ? 'light' : 'subtle'}
          color={elsewhere.length > 0 ? 'orange' : hosts.length > 0 ? undefined : 'gray'}
          size="compact-md"
          fz="sm"
          fw={500}
          ml="auto"
          maw={240}
          miw={60}
          aria-label={`Hosts: ${label}`}
          title={elsewhere.length > 0 ? 'A host uses another brick' : undefined}
          leftSection={elsewhere.length > 0 ? <TriangleAlert size={18} /> : <Bot size={18} />}
        >
          <Text inherit truncate lh={1.4}>
            {label}
            {isReadOnly && ', read-only'}
          </Text>
        </Button>
      </Popover.Target>
      <Popover.Dropdown fz="sm">
        {hosts.length === 0 ? (
          'No LLM host is connected. Register one under Setup. It shows here from its first call on.'
        ) : (
          <>
            Connected, and able to {isReadOnly ? 'read and stop' : 'drive'} the robot:
            <List size="sm" mt={4} style={{ overflowWrap: 'anywhere' }}>
              {hosts.map((name, index) => (
                <List.Item key={index}>{name}</List.Item>
              ))}
            </List>
            {elsewhere.map(({ host, connection }, index) => (
              <Text key={index} size="sm" mt="xs" c="var(--caution)" style={{ overflowWrap: 'anywhere' }}>
                {host} uses another brick: {connectionLabel(connection)}. To move it to this one, restart it.
              </Text>
            ))}
          </>
        )}
      </Popover.Dropdown>
    </Popover>
  );
}
