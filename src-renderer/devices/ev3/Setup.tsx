// The wizard for an EV3 with LEGO's firmware.
import { Button, Group, Paper, SimpleGrid, Stack, Switch, Text } from '@mantine/core';
import { Copy } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { adviceOnEv3 } from '#shared/setup/ev3-advice';
import { BEEP } from '#shared/setup/doctor';
import { showPage, usePreferences } from '../../app/preferences';
import { Hint, Section } from '../../app/Section';
import { callLeashed } from '../../jog/leash';
import { toFailure } from '../../live/failure';
import { callTool, copy } from '../../live/requests';
import { useLive } from '../../live/store';
import { useToolsets } from '../../settings/use-toolsets';
import { HostsStep } from '../../setup/HostsStep';
import { Listing } from '../../setup/Listing';
import { MotorTest, TEST_HINT } from '../../setup/MotorTest';
import { useSetup } from '../../setup/store';
import { Verdict } from '../../setup/Verdict';
import { Wizard, type WizardStep } from '../../setup/Wizard';
import { SensorCards } from './cards';
import { StockConnect } from './StockConnect';

function HostVariables({ connection }: { connection: string }): ReactElement {
  const [toolsets, setToolsets] = useToolsets();
  const lines = `EV3_DRY_RUN=0\nEV3_CONNECTION=${connection}\n`;
  return (
    <Paper p="md">
      <Stack gap="xs">
        <Switch
          label="Offer the EV3's tools to hosts, from their next start"
          checked={toolsets.includes('ev3')}
          onChange={({ target }) =>
            setToolsets(target.checked ? [...toolsets, 'ev3'] : toolsets.filter((name) => name !== 'ev3'))
          }
        />
        <Group wrap="nowrap" justify="space-between">
          <Text size="sm">
            Hosts drive a simulated EV3 until you name the real one. For all hosts, put these lines into a file named
            .env, in the folder .robot-nxt-control of your user folder. For one host, the second line among the
            variables of its own entry is enough.
          </Text>
          <Button variant="default" flex="none" leftSection={<Copy size={14} />} onClick={() => void copy(lines)}>
            Copy the lines
          </Button>
        </Group>
        <Listing text={lines} />
      </Stack>
    </Paper>
  );
}

function openPanel(): void {
  usePreferences.setState({ panel: 'ev3' });
  showPage('Devices');
}

export function Ev3Setup(): ReactElement {
  const [place, setPlace] = useState(0);
  const [testedAt, setTestedAt] = useState<string>();
  const hasHost = useSetup((setup) => setup.hasHost);
  const shown = useLive(({ state }) => (state?.ev3?.shown?.isDryRun ? undefined : state?.ev3?.shown));
  const { address, readings, problem } = shown ?? {};
  const stock = readings?.stock;
  const actions = (
    <>
      <Button variant="default" onClick={() => void callTool('beep', BEEP)}>
        Beep
      </Button>
      <Button variant="default" onClick={() => void callTool('ev3_disconnect', {})}>
        Disconnect
      </Button>
    </>
  );
  const connecting = readings ? (
    <Verdict
      advice={{
        status: 'ok',
        title: `${stock?.name ?? 'The EV3'} answers`,
        next: `It runs ${stock ? `firmware ${stock.firmware}` : 'ev3dev'}, and its battery has ${readings.batteryVolts?.toFixed(1) ?? 'an unknown'} V.`,
        ...(readings.hindrance && adviceOnEv3(readings.hindrance)),
        detail: address,
      }}
      action={actions}
    />
  ) : (
    <>
      <StockConnect />
      <Hint text="This page keeps looking, and notices a fix by itself. A brick that runs ev3dev logs in under Devices." />
    </>
  );
  const lost = problem && adviceOnEv3({ code: problem.code, message: toFailure(problem, { tool: 'ev3_open' }).text });
  const trying = readings ? (
    <>
      <Section title="Sensors" aside={<Hint text="The brick knows what is plugged in." />}>
        <SensorCards sensors={readings.sensors} />
      </Section>
      <Section
        title="Motors"
        aside={<Hint text={readings.motors.length > 0 ? TEST_HINT : 'Plug one into A, B, C or D.'} />}
      >
        <SimpleGrid cols={4} spacing={10} key={address}>
          {readings.motors.map(({ port, position }) => (
            <MotorTest
              key={port}
              port={port}
              position={position}
              turn={(power, degrees) => callLeashed('ev3_move_motor', { port, speed_pct: power, degrees })}
              onTurned={() => setTestedAt(address)}
            />
          ))}
        </SimpleGrid>
      </Section>
    </>
  ) : (
    <Verdict
      advice={lost ?? { status: 'skipped', title: 'No EV3 is connected', next: 'Connect one first.' }}
      action={<Button onClick={() => setPlace(0)}>Go to step 1</Button>}
    />
  );
  const steps: WizardStep[] = [
    {
      label: 'Cable',
      title: 'Plug the EV3 in',
      lead: 'It needs no driver and no SD card. Nothing moves until you click.',
      status: readings?.hindrance ? 'failed' : readings ? 'ok' : 'open',
      body: connecting,
    },
    {
      label: 'Sensors and motors',
      title: 'Try the sensors and motors',
      lead: 'Plug them in at any time, and they show here.',
      status: address && testedAt === address ? 'ok' : 'open',
      body: trying,
    },
    {
      label: 'LLM hosts',
      title: 'Give the robot to an LLM',
      lead: 'A host is the program in which you talk to it. You see each change before it is made.',
      status: hasHost ? 'ok' : 'open',
      body: (
        <>
          <HostVariables connection={stock && address ? address : 'usb'} />
          <HostsStep />
        </>
      ),
    },
  ];
  return <Wizard steps={steps} place={place} onPlace={setPlace} onFinish={openPanel} />;
}
