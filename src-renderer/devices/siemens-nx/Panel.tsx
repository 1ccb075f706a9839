import './siemens-nx.css';
import { Group, Paper, Select, Stack, Text } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { ORIENTATIONS, type Orientation } from '#shared/devices/siemens-nx/geometry';
import { EmptyState } from '../../app/EmptyState';
import { Section } from '../../app/Section';
import { Modeller } from './Modeller';
import { PartFacts } from './PartFacts';
import { Stage } from './Stage';
import { useLook } from './use-look';

const VIEWS = ORIENTATIONS.map((value) => ({ value, label: value.charAt(0).toUpperCase() + value.slice(1) }));

export default function Panel(): ReactElement {
  const [orientation, setOrientation] = useState<Orientation>('isometric');
  const { result: look, error } = useLook(orientation);
  if (error)
    return (
      <EmptyState icon={CircleAlert} title="The modeller cannot be used">
        {error.text}
      </EmptyState>
    );
  if (!look) return <EmptyState title="Loading" />;
  const { part, backend, chosen, workspace } = look;
  const views = part?.image && (
    <Select<Orientation>
      size="xs"
      w={120}
      aria-label="View"
      allowDeselect={false}
      data={VIEWS}
      value={orientation}
      onChange={(next) => next && setOrientation(next)}
    />
  );
  return (
    <Group flex={1} align="stretch" wrap="nowrap" gap="sm">
      <Section title="Preview" aside={views} grows>
        <Paper className="nx-stage">
          <Stage look={look} />
          {part && (
            <div className="nx-caption selectable">
              <Text size="sm" fw={500} truncate>
                {part.name}
              </Text>
              <Text size="xs" c="dimmed" truncate>
                {workspace}
              </Text>
            </div>
          )}
        </Paper>
      </Section>
      <Stack w={270} flex="none" gap={8}>
        <Modeller key={chosen.workspace} chosen={chosen} />
        {part && <PartFacts part={part} backend={backend} />}
      </Stack>
    </Group>
  );
}
