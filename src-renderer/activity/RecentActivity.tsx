import { Anchor, Group, Paper, Text } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import type { ReactElement } from 'react';
import { clockTime } from '../app/format';
import { showPage } from '../app/preferences';
import { Section } from '../app/Section';
import { OutcomeBadge } from './OutcomeBadge';
import { activity, useActivity } from './store';

const ROW_HEIGHT = 28;
/** The padding and the border, which the measured height includes. */
const FRAME_HEIGHT = 10;

export function RecentActivity(): ReactElement {
  const { isLoading } = useActivity();
  const { ref, height } = useElementSize();
  const entries = activity.entries.slice(-Math.max(1, Math.floor((height - FRAME_HEIGHT) / ROW_HEIGHT))).toReversed();
  const link = (
    <Anchor component="button" size="xs" c="var(--accent)" onClick={() => showPage('Activity')}>
      Show all
    </Anchor>
  );
  return (
    <Section title="Recent activity" aside={link} grows>
      <Paper ref={ref} px="sm" py={4} className="fill" mih={66} style={{ contain: 'strict' }}>
        {entries.length === 0 && !isLoading && (
          <Text size="sm" c="dimmed" py={6}>
            Every call shows here: yours, a host's and a behavior's.
          </Text>
        )}
        {entries.map((entry) => (
          <Group key={entry.id} h={ROW_HEIGHT} gap="sm" wrap="nowrap" fz="xs">
            <Text inherit c="dimmed">
              {clockTime.format(entry.startedAt)}
            </Text>
            <Text inherit truncate flex={1} title={entry.detail}>
              <b>{entry.action}</b> · {entry.caller}
            </Text>
            <OutcomeBadge entry={entry} />
          </Group>
        ))}
      </Paper>
    </Section>
  );
}
