import { Badge, Group, SegmentedControl, Text, Title } from '@mantine/core';
import { BatteryFull, BatteryLow } from 'lucide-react';
import type { ReactElement } from 'react';
import type { LiveState } from '#shared/live-state';
import icon from '../../assets/icon.svg';
import { BrickPicker } from '../brick/BrickPicker';
import { StopButton } from '../safety/StopButton';

/** The firmware shows its own warning at about 6.1 V. */
const LOW_BATTERY_MV = 6600;

function Battery({ millivolts }: { millivolts: number }): ReactElement {
  const isLow = millivolts < LOW_BATTERY_MV;
  return (
    <Group gap={6} c={isLow ? 'red' : 'dimmed'} wrap="nowrap">
      {isLow ? <BatteryLow size={20} /> : <BatteryFull size={20} />}
      <Text size="sm" aria-label="Battery">
        {(millivolts / 1000).toFixed(1)}&nbsp;V{isLow && ', low'}
      </Text>
    </Group>
  );
}

export type PageName = 'Dashboard' | 'Behaviors';

interface Props {
  state?: LiveState;
  page: PageName;
  onPage: (page: PageName) => void;
}

export function Header({ state, page, onPage }: Props): ReactElement {
  const nxt = state?.nxt;
  const brick = nxt?.status.kind === 'live' ? nxt.status.snapshot.brick : undefined;
  return (
    <Group component="header" className="header" px="md" py={10} wrap="nowrap">
      <img src={icon} alt="" width={34} height={34} />
      <Title order={1} fz="lg" mr="xs" textWrap="nowrap" visibleFrom="lg">
        Robot NXT Control
      </Title>
      <SegmentedControl<PageName>
        aria-label="Page"
        flex="none"
        data={['Dashboard', 'Behaviors']}
        value={page}
        onChange={onPage}
      />
      {nxt && <BrickPicker connection={nxt.connection} name={brick?.name} />}
      {nxt?.simulated && (
        <Badge color="yellow.5" c="black" size="lg" radius="sm" flex="none">
          Simulated
        </Badge>
      )}
      {brick && <Battery millivolts={brick.battery_mv} />}
      <StopButton />
    </Group>
  );
}
