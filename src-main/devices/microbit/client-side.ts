import { variablesNamed } from '#main/platform/home';
import type { ClientSide } from '../client-sides';

const check: ClientSide['check'] = async (call) => {
  const { port, program, model } = await call('microbit_status', {});
  const board = `${['The micro:bit', model].join(' ').trim()} at ${port}`;
  const next = 'Install ours: robot-nxt-control microbit install';
  if (port === 'sim') return { status: 'ok', title: 'The micro:bit is simulated' };
  if (program === 'full') return { status: 'ok', title: `${board} runs our program` };
  if (program === 'none') return { status: 'failed', title: `${board} runs no program that answers`, next };
  const detail = 'Messages, images, temperature, button waits and music work. The other sensors and the pins do not.';
  return { status: 'warning', title: `${board} runs a basic program`, detail, next };
};

export const clientSide: ClientSide = {
  variables: (env) => variablesNamed(/^MICROBIT_/, env),
  check,
};
