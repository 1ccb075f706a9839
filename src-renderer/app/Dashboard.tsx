import { SimpleGrid, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import type { LiveState } from '#shared/live-state';
import { ActivityList } from '../activity/ActivityList';
import { BrickFacts } from '../brick/BrickFacts';
import { NoBrick } from '../brick/NoBrick';
import { MotorCard } from '../motors/MotorCard';
import { PowerCap } from '../safety/PowerCap';
import { SensorCard } from '../sensors/SensorCard';
import { WorldPanel } from '../world/WorldPanel';
import { Section } from './Section';

export function Dashboard({ state }: { state: LiveState }): ReactElement {
  const { status, scene } = state.nxt;
  return (
    <div className="columns">
      {status.kind === 'live' ? (
        <Stack gap="sm">
          <Section title="Motors" aside={state.limits && <PowerCap cap={state.limits.powerCap} />}>
            <SimpleGrid cols={3} spacing="sm">
              {status.snapshot.motors.map((motor, index) => (
                <MotorCard key={motor.port} motor={motor} speed={status.speeds[index] ?? 0} />
              ))}
            </SimpleGrid>
          </Section>
          <Section title="Sensors">
            <SimpleGrid cols={2} spacing="sm">
              {status.snapshot.sensors.map((sensor) => (
                <SensorCard key={sensor.port} sensor={sensor} />
              ))}
            </SimpleGrid>
          </Section>
          <Section title="Brick">
            <BrickFacts brick={status.snapshot.brick} program={status.program} roundTripMs={status.roundTripMs} />
          </Section>
        </Stack>
      ) : (
        <NoBrick error={status.kind === 'failed' ? status.error : undefined} offersSimulator={!scene} />
      )}
      <Stack gap="sm">
        {scene && <WorldPanel scene={scene} canMove={!state.latched && status.kind === 'live'} />}
        <ActivityList entries={state.activity} hosts={state.hosts} />
      </Stack>
    </div>
  );
}
