import { Group, Paper, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { BrickInfo } from '#shared/tools/nxt/fields';

interface Props {
  brick: BrickInfo;
  program: string | null;
  roundTripMs: number;
}

export function BrickFacts({ brick, program, roundTripMs }: Props): ReactElement {
  const facts = {
    Name: brick.name,
    Address: brick.bluetooth_address,
    Firmware: brick.firmware_version,
    'Free flash': `${Math.floor(brick.free_flash_bytes / 1024)} KB`,
    Program: program ?? 'None',
    'Round trip': `${Math.max(1, Math.round(roundTripMs))} ms`,
  };
  return (
    <Paper withBorder p="sm">
      <Group component="dl" m={0} justify="space-between" gap="xs">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <Text component="dt" size="xs" c="dimmed">
              {name}
            </Text>
            <Text component="dd" size="sm" fw={500} className="selectable">
              {value}
            </Text>
          </div>
        ))}
      </Group>
    </Paper>
  );
}
