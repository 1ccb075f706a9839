import { Button, Group, Paper } from '@mantine/core';
import { Play, RotateCcw } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Section } from '../app/Section';
import { callTool } from '../live/store';
import { WorldMap, type Scene } from './WorldMap';

export function WorldPanel({ scene, canMove }: { scene: Scene; canMove: boolean }): ReactElement {
  const [isDriving, setDriving] = useState(false);
  const driveToWall = async (): Promise<void> => {
    setDriving(true);
    await callTool('run_motors_until_sensor', {
      ports: ['B', 'C'],
      powers: [40, 40],
      sensor_port: 4,
      sensor_type: 'ultrasonic',
      condition: 'lte',
      threshold: 20,
      max_ticks: 7200,
    });
    setDriving(false);
  };
  const buttons = (
    <Group gap={6} wrap="nowrap">
      <Button
        size="compact-sm"
        fz="xs"
        leftSection={<Play size={13} />}
        disabled={!canMove || isDriving}
        onClick={() => void driveToWall()}
      >
        Drive to the wall
      </Button>
      <Button
        size="compact-sm"
        fz="xs"
        variant="default"
        leftSection={<RotateCcw size={13} />}
        onClick={() => void callTool('simulator_reset', {})}
      >
        Reset
      </Button>
    </Group>
  );
  return (
    <Section title="World" aside={buttons}>
      <Paper withBorder p="xs">
        <WorldMap scene={scene} />
      </Paper>
    </Section>
  );
}
