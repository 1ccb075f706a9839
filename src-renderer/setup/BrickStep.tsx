import { Button, Paper, SimpleGrid, Text } from '@mantine/core';
import { Volume2 } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { BEEP } from '#shared/setup/doctor';
import { LOW_BATTERY_MV } from '../connection/indicators';
import { chooseBrick } from '../connection/choose';
import { callTool } from '../live/requests';
import { useBrick, useLive } from '../live/store';
import { showStep } from './store';
import type { Checks } from './use-checks';
import { Verdict } from './Verdict';

const beep = (): void => void callTool('play_tone', BEEP);

/** For the steps that need a brick, while none answers. */
export function WaitingForBrick({ brick }: Checks): ReactElement {
  const disconnected = useLive(({ state }) =>
    state?.nxt.status.kind === 'disconnected' ? state.nxt.connection : undefined,
  );
  if (brick?.state !== 'not-checked') return <Verdict advice={brick} />;
  const action = disconnected ? (
    <Button onClick={() => void chooseBrick(disconnected)}>Connect again</Button>
  ) : (
    <Button onClick={() => showStep('Driver')}>Go to step 2</Button>
  );
  return (
    <Verdict
      advice={{ status: 'skipped', title: 'No brick is connected', next: 'Connect one first, or use the simulator.' }}
      action={action}
    />
  );
}

export function BrickStep({ brick }: Checks): ReactElement {
  const info = useBrick((view) => view.info);
  const isSimulated = useLive(({ state }) => state?.nxt.simulated);
  const address = brick?.status === 'ok' ? info?.bluetooth_address : undefined;
  useEffect(() => {
    if (address) beep();
  }, [address]);
  if (!info || !address) return <WaitingForBrick brick={brick} />;

  const facts = {
    Name: info.name,
    Battery: `${(info.battery_mv / 1000).toFixed(1)} V`,
    Firmware: info.firmware_version,
  };
  const beepButton = !isSimulated && (
    <Button variant="default" leftSection={<Volume2 size={14} />} onClick={beep}>
      Beep again
    </Button>
  );
  const advice = isSimulated
    ? { title: 'The simulator answers', next: 'It is not a real brick, so there is no beep to hear.' }
    : {
        title: 'The brick answers',
        next: 'You should have heard a beep. If not, turn its volume up under Settings on the brick.',
      };
  return (
    <>
      <Verdict advice={{ status: 'ok', ...advice }} action={beepButton} />
      <SimpleGrid cols={3} spacing={10}>
        {Object.entries(facts).map(([name, value]) => (
          <Paper key={name} p="sm">
            <Text size="xs" c="dimmed">
              {name}
            </Text>
            <Text fz={20} fw={600} className="selectable">
              {value}
            </Text>
          </Paper>
        ))}
      </SimpleGrid>
      {info.battery_mv < LOW_BATTERY_MV && (
        <Verdict
          advice={{ status: 'warning', title: 'The battery is low', next: 'Charge or replace it before you drive.' }}
        />
      )}
    </>
  );
}
