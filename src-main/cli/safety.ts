// The person's commands.
import type { Limits } from '#shared/settings';
import { confirmInPerson, withHub, type Presence } from './terminal';

export function stop(): Promise<void> {
  return withHub('person', async (hub) => {
    const { stopped, problems } = await hub.request('stop', {});
    for (const name of stopped) console.log(`Stopped: ${name}`);
    for (const problem of problems) console.error(`Not confirmed: ${problem}`);
    if (stopped.length + problems.length === 0) console.log('No brick is connected.');
    console.log('STOP is latched. Nothing moves until you run: robot-nxt-control release');
    if (problems.length > 0) process.exitCode = 1;
  });
}

export async function release(presence: Presence): Promise<void> {
  await confirmInPerson('Is it safe for the robot to move again?', presence);
  await withHub('person', async (hub) => {
    await hub.request('release', {});
    console.log('STOP is released.');
  });
}

export function limits({ iAmPresent, ...changes }: Partial<Limits> & Presence): Promise<void> {
  return withHub('person', async (hub) => {
    const old = await hub.request('limits', {});
    if ((changes.powerCap ?? 0) > old.powerCap || (changes.maxRunSeconds ?? 0) > old.maxRunSeconds) {
      await confirmInPerson('Raise the limit?', { iAmPresent });
    }
    const { powerCap, maxRunSeconds } = await hub.request('limits', changes);
    console.log(`Power cap: ${powerCap}\nLongest run or hold: ${maxRunSeconds} s`);
  });
}
