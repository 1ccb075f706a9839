import { Table, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import * as z from 'zod';
import { SENSOR_PORTS } from '#shared/devices/nxt/ports';
import { roundTo } from '#shared/numbers';
import type { SensorMount } from '#shared/robot/profile';
import { FormDialog } from '../app/FormDialog';
import { NumberField } from '../app/NumberField';
import { readNumber, ruleOf } from '../app/read-number';
import { tryTool } from '../live/requests';
import { toolOf, useRobotKind } from './kind';

const CENTIMETRES = ruleOf(z.number().min(-500).max(500), 'cm');
const COLUMNS = [
  { field: 'ahead_cm', label: 'Ahead', rule: CENTIMETRES },
  { field: 'left_cm', label: 'To the left', rule: CENTIMETRES },
  { field: 'heading_degrees', label: 'Turned left', rule: ruleOf(z.number().min(-360).max(360), '°') },
] as const;

export function MountsDialog({ mounts, onClose }: { mounts: SensorMount[]; onClose: () => void }): ReactElement {
  const kind = useRobotKind();
  const [typed, setTyped] = useState<Record<string, string>>(() =>
    Object.fromEntries(
      mounts.flatMap((mount) => COLUMNS.map(({ field }) => [`${mount.port} ${field}`, String(mount[field])])),
    ),
  );
  const save = async (): Promise<string | undefined> => {
    const entries: string[] = [];
    for (const port of SENSOR_PORTS) {
      const texts = COLUMNS.map(({ field }) => typed[`${port} ${field}`]?.trim());
      const cells = COLUMNS.map(({ rule }, index) => readNumber(texts[index] || '0', rule));
      const problem = cells.find((cell) => cell.problem)?.problem;
      if (problem) return `Port ${port}: ${problem}`;
      if (texts.some(Boolean)) entries.push([port, ...cells.map(({ value = 0 }) => roundTo(value, 2))].join(':'));
    }
    return (await tryTool(toolOf(kind, 'set_robot_profile'), { sensor_mounts: entries.join() })).error?.text;
  };
  return (
    <FormDialog title="Where the sensors sit" onSave={save} onClose={onClose}>
      <Text size="sm" c="dimmed">
        Measure from the middle of the axle. Leave a port empty if it has no sensor that measures a distance.
      </Text>
      <Table withRowBorders={false} verticalSpacing={3} fz="xs">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Port</Table.Th>
            {COLUMNS.map(({ label }) => (
              <Table.Th key={label}>{label}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {SENSOR_PORTS.map((port) => (
            <Table.Tr key={port}>
              <Table.Td>{port}</Table.Td>
              {COLUMNS.map(({ field, label, rule }) => (
                <Table.Td key={field}>
                  <NumberField
                    aria-label={`${label}, port ${port}`}
                    rule={rule}
                    value={typed[`${port} ${field}`] ?? ''}
                    onChange={({ target }) => setTyped({ ...typed, [`${port} ${field}`]: target.value })}
                  />
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </FormDialog>
  );
}
