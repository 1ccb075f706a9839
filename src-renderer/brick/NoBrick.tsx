import { Button, Loader, Paper, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { Unplug } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ErrorCode, ErrorData } from '#shared/errors';
import { request } from '../live/store';

const TITLES: Partial<Record<ErrorCode, string>> = {
  BRICK_NOT_FOUND: 'No brick found',
  DISCONNECTED: 'The brick was disconnected',
  BRICK_IN_USE: 'The brick is in use',
  ACCESS_DENIED: 'No permission for the brick',
  WRONG_DRIVER: 'The brick needs a driver',
  FIRMWARE_UPDATE_MODE: 'The brick needs firmware',
  SEVERAL_BRICKS: 'Pick one of the bricks above',
};

/** The button below does what this sentence tells a host to do. */
const ADVICE_FOR_HOSTS = / To try without a brick.*$/;

/** Without an error, the connection is still being made. */
export function NoBrick({ error, offersSimulator }: { error?: ErrorData; offersSimulator: boolean }): ReactElement {
  return (
    <Paper withBorder p="xl" mt={34} flex={1}>
      <Stack align="center" justify="center" h="100%" maw={460} mx="auto" ta="center" gap="sm">
        {error ? (
          <ThemeIcon size={64} radius="xl" variant="light" color="gray">
            <Unplug size={32} />
          </ThemeIcon>
        ) : (
          <Loader aria-hidden />
        )}
        <Title order={2} fz="xl">
          {error ? (TITLES[error.code] ?? 'Cannot connect') : 'Connecting'}
        </Title>
        {error && <Text className="selectable">{error.message.replace(ADVICE_FOR_HOSTS, '')}</Text>}
        {error && (
          <Text size="sm" c="dimmed">
            The app keeps trying by itself.
          </Text>
        )}
        {error && offersSimulator && (
          <Button variant="light" onClick={() => void request('choose', { connection: 'sim' })}>
            Use the simulator
          </Button>
        )}
      </Stack>
    </Paper>
  );
}
