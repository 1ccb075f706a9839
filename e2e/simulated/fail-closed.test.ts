// Damaged state locks more, never less. A stop needs no file, and a change is stored or does not happen.
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { TOOLS, TOOLSETS } from '#shared/catalog';
import { RobotError } from '#shared/errors';
import { Library } from '#main/behaviors/library';
import { chosenTools } from '#main/client/chosen-tools';
import { HostKeys } from '#main/devices/ev3/link/host-keys';
import { Latch } from '#main/hub/latch';
import { salvageField } from '#main/platform/salvage';
import { diskStore, memoryStore, type Store } from '#main/platform/store';
import { expectFailure } from '../driver/expectations.suite';
import { createHubRig } from '../support/rig';
import { watchAs } from '../support/watch';

// Only the build can import Python files.
vi.mock('#main/behaviors/examples', () => ({ EXAMPLES: { example: 'def run(robot):\n    pass\n' } }));

const SIM = { NXT_CONNECTION: 'sim' };
const NO_USB = { usb: () => Promise.reject(new RobotError('BRICK_NOT_FOUND', 'There is no USB here.')) };

async function storeWith(files: Record<string, string>) {
  const store = memoryStore();
  for (const [name, text] of Object.entries(files)) await store.write(name, text);
  return store;
}

function unwritable(store: Store): Store {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const refuse = () => Promise.reject(new RobotError('STORAGE_ERROR', 'Cannot write.'));
  const remove = async (name: string) => ((await store.read(name)) === undefined ? undefined : refuse());
  return { ...store, write: refuse, append: refuse, remove };
}

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'closed-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe('damaged settings', () => {
  test.each(['{"connection": "sim:line", "hostsReadOnly": true,', '{"version": 2, "connection": "sim:line"}'])(
    'every stop finds the brick that %j still names, and binds nobody to it',
    async (text) => {
      const {
        hub,
        join: enter,
        clock,
        store,
      } = await createHubRig(NO_USB, {
        store: await storeWith({ 'settings.json': text }),
      });
      const { call } = enter('host');
      await expectFailure(call('nxt_info'), 'STORAGE_ERROR');
      for (const tool of ['emergency_stop', 'stop_program', 'stop_sound'] as const)
        expect(await call(tool), tool).toMatchObject({ ok: true, simulated: true });
      expect((await call('stop_motors', { ports: ['A'] })).ok).toBe(true);
      expect(await clock.run(hub.stop(enter('the person', {}, 'person').client))).toEqual({
        stopped: ['Simulator (sim:line)'],
        problems: [],
      });
      await store.write('settings.json', '{"connection": "sim:open"}');
      expect((await call('simulator_state')).world).toBe('open');
    },
  );

  test('a stop tries USB when they name nothing, and does not wait for the disk', async () => {
    const store = await storeWith({ 'settings.json': '{"hostsReadOnly": true,' });
    const { join: enter } = await createHubRig(NO_USB, { store });
    const [known, unknown] = [enter('known', SIM), enter('unknown')];
    await known.call('nxt_info');
    store.read = () => new Promise(() => {});
    expect((await known.call('emergency_stop')).ok).toBe(true);
    await expectFailure(unknown.call('emergency_stop'), 'BRICK_NOT_FOUND', /There is no USB here/);
  });

  test('the window gets no settings, so the app serves no HTTP', async () => {
    const store = await storeWith({ 'settings.json': '{"http": {"enabled": true, "port": 9, "token": "secr' });
    const rig = await createHubRig(NO_USB, { store });
    expect((await watchAs(rig, rig.join('the window', {}, 'person').client)).state().settings).toBeUndefined();
  });

  test('a field is salvaged whole or not at all, wherever the text is cut', () => {
    const cut = fc.tuple(fc.string({ unit: 'binary' }), fc.nat());
    fc.assert(
      fc.property(cut, ([value, length]) => {
        const head = `{"version":1,"key": ${JSON.stringify(value)}`;
        const text = `${head},"more":1}`.slice(0, length % (head.length + 10));
        expect(salvageField(text, 'key')).toBe(text.length >= head.length ? value : undefined);
      }),
      { seed: 12 },
    );
  });
});

describe('the toolsets setting', () => {
  async function servedWith(text: string) {
    const home = temporaryFolder();
    writeFileSync(join(home, 'settings.json'), text);
    const tools = await chosenTools(undefined, home);
    const usable = async () => {
      const refusals = await Promise.all(tools.map(async (tool) => tool.assertChosen?.().catch((error) => error.code)));
      return tools.filter((_, index) => refusals[index] !== 'STORAGE_ERROR').map(({ listed }) => listed.name);
    };
    return { home, usable };
  }

  test.each(['', '{"hostsReadOnly": true,', '{"version": 2}', '{"toolsets": "ev4"}', '{"toolsets": ["ev3"]}'])(
    'in %j leaves only reading and every stop, and a repair gives no more than it names',
    async (text) => {
      const { home, usable } = await servedWith(text);
      const names = await usable();
      expect(new Set(names.map((name) => TOOLS[name].effect))).toEqual(new Set(['read', 'stop']));
      expect(names).toEqual(
        expect.arrayContaining([
          'emergency_stop',
          'stop',
          'microbit_stop',
          'stop_motors',
          'stop_program',
          'stop_behavior',
        ]),
      );
      writeFileSync(join(home, 'settings.json'), '{"toolsets": "nxt-core"}');
      const gained = (await usable()).filter((name) => !names.includes(name));
      expect(gained).toContain('run_motors');
      expect(TOOLSETS['nxt-core']).toEqual(expect.arrayContaining(gained));
    },
  );

  test('counts where the damage is elsewhere', async () => {
    expect(await (await servedWith('{"toolsets": "ev3", "http": {')).usable()).toEqual(TOOLSETS.ev3);
  });

  test('only stop tools count as urgent stops', () => {
    expect(TOOLSETS.all.filter((name) => TOOLS[name].stops && TOOLS[name].effect !== 'stop')).toEqual([]);
  });
});

describe('other files', () => {
  test.each(['', '{"profile": {"wheel_d', '{"version": 3}'])(
    "a brick's file %j gives no default wheels, and blocks no stop",
    async (text) => {
      const store = await storeWith({ 'bricks/0253494D0001.json': text });
      const { call } = (await createHubRig({}, { store })).join('host', {
        NXT_CONNECTION: 'sim:open',
        NXT_SENSOR_MAP: '1:touch',
      });
      await expectFailure(call('drive_distance', { distance_cm: 10 }), 'STORAGE_ERROR', /0253494D0001/);
      for (const tool of ['emergency_stop', 'stop_program', 'stop_sound'] as const)
        expect((await call(tool)).ok, tool).toBe(true);
    },
  );

  test.each(['', '{"hosts": [', '{"version": 2, "hosts": []}'])(
    'host keys %j trust no new key, and a brick that this hub knows can still be stopped',
    async (text) => {
      const store = memoryStore();
      const keys = new HostKeys(store);
      await keys.remember({ address: 'known', user: 'robot', fingerprint: 'SHA256:a' });
      await store.write('ev3-hosts.json', text);
      expect(await keys.fingerprintAt('known')).toBe('SHA256:a');
      await expectFailure(keys.fingerprintAt('other'), 'STORAGE_ERROR');
    },
  );

  test("a blank file of the modeller's does not switch from the built-in backend to NX", async () => {
    const { hub, join: enter } = await createHubRig({}, { store: await storeWith({ 'siemens-nx.json': '' }) });
    await expectFailure(hub.call(enter('host').client, 'nx_status', {}), 'STORAGE_ERROR', /blank/);
  });

  test('blank drafts are no drafts', async () => {
    const rig = await createHubRig({}, { store: await storeWith({ 'drafts.json': '' }) });
    expect(await rig.join('the window', {}, 'person').call('editor_drafts')).toEqual({ drafts: {} });
  });

  test.skipIf(process.platform === 'win32')('a folder or a dead link in the place of a file is damage', async () => {
    const home = temporaryFolder();
    mkdirSync(join(home, 'stop-latch.json'));
    symlinkSync(join(home, 'gone'), join(home, 'settings.json'));
    const latch = new Latch(diskStore(home));
    await latch.load();
    expect(() => latch.assertReleased()).toThrow(/counts as pressed.*not a plain file/);
    await expectFailure(diskStore(home).read('settings.json'), 'STORAGE_ERROR');
  });
});

describe('a home that cannot be written', () => {
  async function start() {
    const store = unwritable(await storeWith({ 'run/simulators.json': '{"worlds": {}}' }));
    const rig = await createHubRig(NO_USB, { store });
    return {
      ...rig,
      ...rig.join('host', { ...SIM, NXT_SENSOR_MAP: '1:touch' }),
      person: rig.join('me', SIM, 'person'),
    };
  }

  test('reads and stops work', async () => {
    const { call } = await start();
    expect((await call('read_sensor', { port: 4, sensor_type: 'ultrasonic' })).value).toBeGreaterThan(0);
    expect((await call('get_robot_profile')).sensors).toBe('1:touch,4:ultrasonic');
    expect((await call('emergency_stop')).ok).toBe(true);
  });

  test('a change that fails has not happened', async () => {
    const { call, hub, person, ...rig } = await start();
    await expectFailure(call('set_robot_profile', { wheel_diameter_mm: 40, sensors: '2:light' }), 'STORAGE_ERROR');
    expect(await call('get_robot_profile')).toMatchObject({ wheel_diameter_mm: 56, saved: false, sensors: '1:touch' });
    const sensor = { port: 4, sensor_type: 'ultrasonic' } as const;
    await expectFailure(call('zero_sensor_reference', sensor), 'STORAGE_ERROR');
    await expectFailure(call('read_sensor_relative', sensor), 'NO_REFERENCE');
    await expectFailure(hub.setLimits(person.client, { powerCap: 10 }), 'STORAGE_ERROR');
    expect((await hub.setLimits(person.client, {})).powerCap).toBe(100);

    const { state } = await watchAs({ hub, ...rig }, person.client);
    await expectFailure(hub.call(person.client, 'choose_brick', { connection: 'sim:line' }), 'STORAGE_ERROR');
    await hub.call(person.client, 'choose_brick', { connection: 'sim' });
    await rig.clock.advance(200);
    expect(state().nxt.connection).toBe('sim');
  });

  test('STOP goes to the spare place, or else keeps its hub alive and says so', async () => {
    const [store, spareStore] = [unwritable(memoryStore()), memoryStore()];
    const spare = { find: () => spareStore, make: () => spareStore };
    expect(await new Latch(store, spare).set()).toMatch(/temporary folder/);
    const next = new Latch(store, spare);
    await next.load();
    expect(next.isSet).toBe(true);
    await next.release();
    expect(await spareStore.read('stop-latch.json')).toBeUndefined();

    const { hub, person, clock } = await start();
    expect((await clock.run(hub.stop(person.client))).problems).toEqual([expect.stringMatching(/not outlast/)]);
    expect(hub.isBusy).toBe(true);
    await hub.release(person.client);
    expect(hub.isBusy).toBe(false);
  });

  test("an EV3's login works, and its key counts until the hub ends", async () => {
    const keys = new HostKeys(unwritable(memoryStore()));
    await keys.remember({ address: 'brick', user: 'robot', fingerprint: 'SHA256:a' });
    expect(await keys.fingerprintAt('brick')).toBe('SHA256:a');
  });

  test('the example behaviors can be read', async () => {
    const folder = temporaryFolder();
    // A link to nowhere cannot be made a folder, not even by root.
    symlinkSync(join(folder, 'gone', 'away'), join(folder, 'home'), 'junction');
    const library = new Library(join(folder, 'home', 'behaviors'), true);
    expect(await library.list()).toEqual(['example']);
    expect(await library.read('example')).toContain('def run(robot');
  });
});

test('changes that are made at the same time are all kept', async () => {
  const { join: enter, clock } = await createHubRig();
  const { begin, call } = enter('host', SIM);
  await clock.run(
    Promise.all([begin('set_robot_profile', { gear_ratio: 2 }), begin('set_robot_profile', { track_width_mm: 99 })]),
  );
  expect(await call('get_robot_profile')).toMatchObject({ gear_ratio: 2, track_width_mm: 99 });
});
