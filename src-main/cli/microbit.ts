import { setTimeout } from 'node:timers/promises';
import { Option, type Command } from 'commander';
import { ADDRESS_FORMS } from '#shared/devices/microbit/address';
import { RobotError } from '#shared/errors';
import type { HubClient } from '#main/client/hub-client';
import { useMicrobitPort } from './microbit-port';
import { CLIENT_NAME, confirmInPerson, withHub } from './terminal';

const WATCH_MS = 200;
const HAS_PROGRAM =
  'The micro:bit has a main.py of its own. (Replacing it also erases the data log of a V2, MY_DATA.HTM.)';

function install({ port, yes = false }: { port?: string; yes?: boolean }): Promise<void> {
  useMicrobitPort(port);
  return withHub('person', async (hub) => {
    console.error('Installing. Leave the micro:bit plugged in.');
    let result = await hub.call('microbit_install', { replace: yes });
    if (!result.installed) {
      if (!process.stdin.isTTY)
        throw new RobotError('FILE_EXISTS', `${HAS_PROGRAM} Add --yes to save a copy on this computer and replace it.`);
      await confirmInPerson(`${HAS_PROGRAM} Save a copy on this computer and replace it?`, {});
      result = await hub.call('microbit_install', { replace: true });
    }
    for (const path of result.saved) console.log(`Saved: ${path}`);
    console.log(
      result.port === 'sim'
        ? 'The simulator needs no program.'
        : `The program runs on the micro:bit at ${result.port}.`,
    );
  });
}

/** This process owns the pin, which goes off when it ends. */
export async function stayWithPin(hub: HubClient): Promise<void> {
  console.error('The pin is on. Press Ctrl-C to switch it off.');
  process.on('SIGINT', () => process.exit(0));
  const isHubThere = hub.disconnected.then(() => false);
  while (await Promise.race([isHubThere, setTimeout(WATCH_MS, true)])) {
    const { pins_on } = await hub.call('microbit_status', {});
    if (!pins_on.some(({ owner }) => owner === CLIENT_NAME)) break;
  }
  console.error('The run has ended.');
}

export function addMicrobitCommands(program: Command): void {
  program
    .command('microbit')
    .description('a BBC micro:bit')
    .command('install')
    .description('put the board program on it, after saving its main.py')
    .addOption(new Option('-p, --port <port>', `${ADDRESS_FORMS} (default: found by its USB id)`).env('MICROBIT_PORT'))
    .option('-y, --yes', 'do not ask before replacing a main.py')
    .action(install);
}
