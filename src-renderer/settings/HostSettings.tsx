import { Button, Checkbox, Divider, Paper, Select, SimpleGrid, Stack, Switch, Text } from '@mantine/core';
import { Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import { ADD_ON_NAMES, MANIFESTS, TOOLSETS } from '#shared/catalog';
import { settingFields, type Settings } from '#shared/settings';
import { IconButton } from '../app/IconButton';
import { ruleOf } from '../app/read-number';
import { Section } from '../app/Section';
import { copy } from '../live/requests';
import { useLive } from '../live/store';
import { configureHttp } from './configure';
import { NumberSetting, Setting } from './Setting';
import { useToolsets } from './use-toolsets';

const TOKEN_BYTES = 24;
const NXT_TOOLSETS = ['nxt', 'nxt-core'] as const;
const labelOf = (name: keyof typeof TOOLSETS): string => `${name} (${TOOLSETS[name].length} tools)`;

const newToken = (): string => crypto.getRandomValues(new Uint8Array(TOKEN_BYTES)).toHex();

function HttpServer({ http }: Pick<Settings, 'http'>): ReactElement {
  const status = useLive(({ desktop }) => desktop?.http);
  return (
    <>
      <Setting label="HTTP server" hint="For hosts on this computer that connect to an address. It runs with the app.">
        <Switch
          aria-label="HTTP server"
          checked={http.enabled}
          onChange={({ target }) => void configureHttp({ enabled: target.checked })}
        />
      </Setting>
      {status?.kind === 'listening' && (
        <Setting label="Address" hint={status.url}>
          <IconButton icon={Copy} label="Copy the address" onClick={() => void copy(status.url)} />
        </Setting>
      )}
      {status?.kind === 'starting' && <Setting label="Address" hint="Starting…" />}
      {status?.kind === 'failed' && (
        <Text role="alert" size="sm" c="var(--danger)" className="selectable">
          {status.message} The app keeps trying.
        </Text>
      )}
      <NumberSetting
        label="Port"
        hint="0 takes any that is free."
        rule={ruleOf(settingFields.http.shape.port)}
        value={http.port}
        onSave={(port) => configureHttp({ port })}
      />
      <Setting
        label="Token"
        hint={
          http.token ? 'Hosts must send it as a bearer token.' : 'Without one, any program on this computer can drive.'
        }
      >
        {http.token && (
          <IconButton icon={Copy} label="Copy the token" size={30} onClick={() => void copy(http.token)} />
        )}
        <Button variant="default" onClick={() => void configureHttp({ token: http.token ? '' : newToken() })}>
          {http.token ? 'Remove the token' : 'Create a token'}
        </Button>
      </Setting>
    </>
  );
}

export function HostSettings({ settings: { http } }: { settings: Settings }): ReactElement {
  const [toolsets, setToolsets] = useToolsets();
  const addOns = ADD_ON_NAMES.filter((name) => toolsets.includes(name));
  const nxt = NXT_TOOLSETS.find((name) => toolsets.includes(name));
  return (
    <Section title="Hosts">
      <Paper p="sm">
        <Stack gap="sm">
          <Setting
            label="Toolset"
            hint="For hosts that name none, from their next start. nxt-core suits those that limit the number of tools."
          >
            <Select
              w={170}
              aria-label="Toolset"
              data={[
                ...NXT_TOOLSETS.map((value) => ({ value, label: labelOf(value) })),
                { value: 'none', label: 'No NXT tools', disabled: addOns.length === 0 },
              ]}
              value={nxt ?? 'none'}
              onChange={(chosen) => setToolsets([...NXT_TOOLSETS.filter((name) => name === chosen), ...addOns])}
            />
          </Setting>
          <Checkbox.Group
            aria-label="Further toolsets"
            value={addOns}
            onChange={(chosen) => setToolsets([...(nxt ? [nxt] : []), ...chosen])}
          >
            <SimpleGrid cols={2} spacing={6}>
              {ADD_ON_NAMES.map((name) => (
                <Checkbox key={name} size="xs" value={name} label={MANIFESTS[name].label} />
              ))}
            </SimpleGrid>
          </Checkbox.Group>
          <Divider />
          <HttpServer http={http} />
        </Stack>
      </Paper>
    </Section>
  );
}
