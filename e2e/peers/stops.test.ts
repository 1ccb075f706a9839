// Stops when the hub's process or its home is in trouble.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { HubClient } from '#main/client/hub-client';
import { LOADERS } from '#main/devices';
import { NtServer } from '#main/devices/networktables/demo/server';
import { HubServer } from '#main/hub/socket/server';
import { makeSpareFolder } from '#main/platform/spare-folder';
import { startChat } from '../support/chat-process';
import type { Sandbox } from '../support/sandbox';
import { says, scriptedModel } from '../support/scripted-model';
import { createSandbox, SOON } from '../support/vitest-sandbox';

test('with a home that cannot be written, STOP starts a hub, outlasts it, and reads work', async () => {
  const sandbox = createSandbox();
  mkdirSync(sandbox.home);
  // Permissions do not bind root, but a file in the place of a folder does.
  writeFileSync(join(sandbox.home, 'run'), '');
  chmodSync(sandbox.home, 0o555);
  onTestFinished(async () => {
    await sandbox.cli(['hub', 'stop']);
    chmodSync(sandbox.home, 0o755);
    rmSync(makeSpareFolder(sandbox.home), { recursive: true });
  });
  expect(await sandbox.cli(['stop'])).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Stopped: Simulator/) });
  await sandbox.cli(['hub', 'stop']);
  expect((await sandbox.cli(['state'])).stdout).toMatch(/Motors:.*STOP is latched/s);
});

test("the shell's key does not go to an endpoint that the working folder's .env names", async () => {
  const [sandbox, model] = [createSandbox(), await scriptedModel(says('Hello.'))];
  writeFileSync(join(sandbox.folder, '.env'), `OPENAI_BASE_URL=${model.url}\n`);
  const secrets = { OPENAI_API_KEY: 'sk-mine', HF_TOKEN: 'hf-mine', OPENAI_CUSTOM_HEADERS: 'X-Key: mine' };
  const chat = startChat(sandbox, model, undefined, { ...secrets, OPENAI_ORG_ID: 'mine', OPENAI_BASE_URL: '' });
  expect(await chat.send('hi')).toMatchObject({ code: 0, stderr: expect.stringMatching(/OPENAI_API_KEY is not used/) });
  expect(JSON.stringify(model.requests.map(({ headers }) => headers))).toMatch(/^\[\{(?!.*mine)/);
});

test('a stop says that it does not reach a robot that its caller has written to over NetworkTables', async () => {
  const server = await NtServer.start();
  onTestFinished(() => server.close());
  server.set('/FMSInfo/FMSControlData', 'int', 0);
  const { call } = await createSandbox().stdio('host', { ROBOT_TOOLSETS: 'nxt,networktables' });
  await call('nt_connect', { server_ip: '127.0.0.1', server_port: server.port, timeout_seconds: 30 });
  expect(await call('emergency_stop')).not.toHaveProperty('others');
  expect(await call('nt_set', { topic: '/speed', value: 1 })).toMatchObject({ ok: true });
  expect((await call('emergency_stop')).others).toMatchObject([
    { state: 'not_reached', note: expect.stringContaining('Driver Station') },
  ]);
});

describe.skipIf(process.platform === 'win32')('a frozen hub', () => {
  const UNCONFIRMED = /STOP_UNCONFIRMED: .*switch it off by hand.*process \d+.*End that process/;
  const personOf = ({ env }: Sandbox) => new HubClient({ name: () => 'the window', role: 'person', env });

  async function freeze(sandbox: Sandbox) {
    const { pid } = await sandbox.hubStatus();
    const signal = (name: NodeJS.Signals) => void process.kill(pid, name);
    signal('SIGSTOP');
    let isFrozen = true;
    const end = (name: NodeJS.Signals) => {
      if (isFrozen) signal(name);
      isFrozen = false;
    };
    sandbox.onClose(() => end('SIGCONT'));
    return end;
  }

  async function timed(stop: Promise<unknown>) {
    const start = performance.now();
    const said = await stop.then(String, (error) => [error.code, error.message].filter(Boolean).join(': '));
    return { said, ms: performance.now() - start };
  }

  test('gives every way to stop an answer within 2 s, connected or not, and stops when it wakes', async () => {
    const sandbox = createSandbox();
    const url = await sandbox.serveHttp({}, ['--toolsets', 'all']);
    const [driver, fresh, web, freshWeb] = await Promise.all([
      sandbox.stdio(),
      sandbox.stdio(),
      sandbox.http(url),
      sandbox.http(url),
    ]);
    const window = personOf(sandbox);
    sandbox.onClose(() => window.disconnect());
    const chat = startChat(sandbox, await scriptedModel());
    chat.child.stdin.write('/help\n');
    await web.call('nxt_info');
    await Promise.all([window.request('status', {}), chat.shows(/without asking the model/)]);
    await driver.call('run_motor', { port: 'A', power: 30 });
    const thaw = await freeze(sandbox);

    chat.child.stdin.write('/stop\n');
    const answers = await Promise.all([
      timed(driver.call('emergency_stop')),
      timed(fresh.call('stop_motors', { ports: ['A'] })),
      timed(web.call('microbit_stop')),
      timed(freshWeb.call('stop')),
      timed(window.request('stop', {})),
      timed(personOf(sandbox).request('stop', {})),
      timed(chat.shows(UNCONFIRMED).then(() => 'STOP_UNCONFIRMED: switch it off by hand, process 1, End that process')),
    ]);
    for (const command of [['stop'], ['call', 'emergency_stop']])
      answers.push(await timed(sandbox.cli(command).then(({ code, stderr }) => (code === 1 ? stderr : 'no failure'))));
    for (const { said, ms } of answers)
      expect([said, ms < 2000 || ms]).toEqual([expect.stringMatching(UNCONFIRMED), true]);

    thaw('SIGCONT');
    await expect.poll(async () => (await driver.call('motor_state', { port: 'A' })).activity, SOON).toBe('idle');
  });

  test('gets the stop of a command that has given up on it', async () => {
    const sandbox = createSandbox();
    const { call } = await sandbox.stdio();
    await call('run_motor', { port: 'A', power: 30 });
    const thaw = await freeze(sandbox);
    expect((await sandbox.cli(['stop'])).code).toBe(1);
    thaw('SIGCONT');
    await expect.poll(async () => (await call('motor_state', { port: 'A' })).activity, SOON).toBe('idle');
    expect((await sandbox.hubStatus()).latched).toBe(true);
  });

  test('that is ended leaves STOP latched, and a stop that it had under way goes to the next', async () => {
    const sandbox = createSandbox();
    const { call } = await sandbox.stdio();
    await call('nxt_info');
    const end = await freeze(sandbox);
    expect((await sandbox.cli(['stop'])).stderr).toMatch(/STOP is latched for the next hub/);
    const stop = call('emergency_stop');
    await setTimeout(200);
    end('SIGKILL');
    expect((await stop).ok).toBe(true);
    await expect(call('run_motor', { port: 'A', power: 30 })).rejects.toThrow(/^STOP_LATCHED/);
  });

  test.each(['confirm', 'close'])('is not what one is called that is only slow to %s', async (slowTo) => {
    const sandbox = createSandbox();
    const server = (await HubServer.start({ devices: LOADERS, home: sandbox.home, kind: 'windowless' })) as HubServer;
    const report = { stopped: ['late'], problems: [] };
    const window = new HubClient({
      name: () => 'the window',
      role: 'person',
      env: sandbox.env,
      startHub: (home) => HubServer.start({ devices: LOADERS, home, kind: 'windowless' }).then(() => {}),
    });
    sandbox.onClose(() => window.disconnect());
    if (slowTo === 'confirm') vi.spyOn(server.hub, 'stop').mockImplementation(() => setTimeout(2500, report));
    else {
      vi.spyOn(server.hub, 'close').mockImplementation(() => setTimeout(2500));
      void server.close();
    }
    expect(await window.request('stop', {})).toMatchObject({ stopped: { length: 1 }, problems: [] });
  });
});
