import { Alert, Button, Group, Paper, Stack, Text, TextInput, Title } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import type { ToolOutput } from '#shared/catalog';
import { Confirm } from '../../app/Confirm';
import { submitting } from '../../app/forms';
import type { Failure } from '../../live/failure';
import { callTool, ROUTINE, tryTool } from '../../live/requests';

interface Props {
  suggested: ToolOutput<'ev3_suggest_login'>;
  /** Bricks that a host has logged in to. */
  connected: string[];
}

export function ConnectForm({ suggested, connected }: Props): ReactElement {
  const [login, setLogin] = useState({ ...suggested, password: '' });
  const [isConnecting, setConnecting] = useState(false);
  const [problem, setProblem] = useState<Failure>();
  const [isAsking, setAsking] = useState(false);
  const connect = async (): Promise<void> => {
    setProblem(undefined);
    setConnecting(true);
    setProblem((await tryTool('ev3_connect', login, ROUTINE)).error);
    setConnecting(false);
  };
  const trust = async (isConfirmed: boolean): Promise<void> => {
    setAsking(false);
    if (isConfirmed && (await callTool('ev3_forget_host_key', { address: login.address }))) await connect();
  };
  const field = (name: keyof typeof login): TextInput.Props => ({
    value: login[name],
    spellCheck: false,
    onChange({ target }) {
      setLogin({ ...login, [name]: target.value });
      setProblem(undefined);
    },
  });
  return (
    <Paper p="lg" w={520} m="auto">
      <form onSubmit={submitting(connect)}>
        <Stack gap="sm">
          <Title order={2} fz="lg">
            Connect an EV3
          </Title>
          <Text size="sm" c="dimmed">
            It must run ev3dev, on the same network. Its address is at the top of its screen, and the password of a new
            ev3dev is maker. The password is not saved.
          </Text>
          <Group gap="xs" wrap="nowrap">
            <TextInput
              {...field('address')}
              label="Address"
              placeholder="ev3dev.local"
              flex={1}
              required
              withAsterisk={false}
            />
            <TextInput {...field('user')} label="User" placeholder="robot" w={100} />
            <TextInput {...field('password')} label="Password" type="password" placeholder="Blank for a key" w={140} />
          </Group>
          {problem && (
            <Alert color="red" p="xs" className="selectable" style={{ overflowWrap: 'anywhere' }}>
              {problem.text}
            </Alert>
          )}
          <Group gap="xs">
            <Button type="submit" loading={isConnecting}>
              Connect
            </Button>
            {problem?.code === 'HOST_KEY_CHANGED' && (
              <Button variant="default" onClick={() => setAsking(true)}>
                Trust the new key
              </Button>
            )}
            {[...connected, undefined].map((address) => (
              <Button key={address ?? ''} variant="default" onClick={() => void callTool('ev3_show', { address })}>
                {address === undefined ? 'Try a dry run' : `Show ${address}`}
              </Button>
            ))}
          </Group>
        </Stack>
      </form>
      {isAsking && (
        <Confirm
          title="Trust the new key?"
          text={`Do this only if you know that the brick at ${login.address}, or its SD card, was changed. Whatever answers there gets the password.`}
          action="Trust and connect"
          onAnswer={(isConfirmed) => void trust(isConfirmed)}
        />
      )}
    </Paper>
  );
}
