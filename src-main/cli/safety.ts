// The person's commands.
import type { Limits } from '#shared/settings';
import { confirmInPerson, withHub, type Presence } from './terminal';

export function stop(): Promise<void> {
  return withHub('person', async (hub) => {
    const { stopped, problems, note } = await hub.request('stop', {});
    for (const name of stopped) console.log(`Stopped: ${name}`);
    for (const problem of problems) console.error(`Not confirmed: ${problem}`);
    if (stopped.length + problems.length === 0) console.log('No brick is connected.');
    console.log('STOP is latched. Nothing moves until you run: robot-nxt-control release');
    if (note) console.error(note);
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

export function limits({
  iAmPresent,
  guard,
  ...numbers
}: Partial<Limits> & Presence & { guard?: string }): Promise<void> {
  const changes = { ...numbers, ...(guard && { nxtGuard: guard === 'on' }) };
  return withHub('person', async (hub) => {
    const old = await hub.request('limits', {});
    const isRaised = (changes.powerCap ?? 0) > old.powerCap || (changes.maxRunSeconds ?? 0) > old.maxRunSeconds;
    const questions = [
      isRaised && 'Raise the limit?',
      old.nxtGuard && changes.nxtGuard === false && 'Turn off the guard, which brakes an NXT that loses its computer?',
    ];
    for (const question of questions) if (question) await confirmInPerson(question, { iAmPresent });
    const { powerCap, maxRunSeconds, nxtGuard } = await hub.request('limits', changes);
    console.log(
      `Power cap: ${powerCap}\nLongest run or hold: ${maxRunSeconds} s\nNXT guard: ${nxtGuard ? 'on' : 'off'}`,
    );
  });
}
