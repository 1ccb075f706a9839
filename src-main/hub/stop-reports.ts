// What a stop tool says of the robots besides its own.
import { formatError, hasCode, RobotError, toErrorData } from '#shared/errors';
import type { ToolResult } from '#shared/tools/definition';
import type { OtherStop } from '#shared/tools/other-stops';
import { within, type Clock } from '#main/platform/clock';
import type { RobotStop } from './device';

/** A robot that is switched off can take half a minute to fail, and the others' report must not wait for that. */
const CONNECT_MS = 3000;

interface Robot {
  name: string;
  simulated: boolean;
  /** Whether failing to reach it leaves a doubt. One that was never in use may simply not be there. */
  mayBeMoving: boolean;
  isConnected(): boolean;
}

export async function reportStop(clock: Clock, robot: Robot, stopping: Promise<unknown>): Promise<RobotStop> {
  const { name, simulated, mayBeMoving } = robot;
  const failed = (note: string, isInDoubt: boolean): RobotStop => ({
    name,
    simulated,
    state: isInDoubt ? 'unconfirmed' : 'not_reached',
    note,
  });
  const settled = stopping.then(
    (): RobotStop => ({ name, simulated, state: 'stopped' }),
    (error: unknown) => failed(formatError(error), mayBeMoving || hasCode(error, 'STOP_UNCONFIRMED')),
  );
  const early = await within(clock, CONNECT_MS, settled);
  if (early || robot.isConnected()) return settled;
  return failed(`It did not answer within ${CONNECT_MS / 1000} s. If it connects, it gets the stop.`, mayBeMoving);
}

function describe({ name, state, simulated, note }: OtherStop): string {
  return [`${name}${simulated ? ', simulated' : ''}: ${state.replace('_', ' ')}.`, note].filter(Boolean).join(' ');
}

/** The tool's own result with the others beside it. If any stop is in doubt, it fails with the report of all. */
export function combineStops(device: string, own: PromiseSettledResult<ToolResult>, others: OtherStop[]): ToolResult {
  const report = others.map(describe);
  if (own.status === 'rejected') {
    const { code, message } = toErrorData(own.reason);
    throw new RobotError(code, [message, ...report].join('\n'));
  }
  if (others.every(({ state }) => state !== 'unconfirmed'))
    return { ...own.value, ...(others.length > 0 && { others }) };
  const summary = 'Not every robot confirmed the stop. If one moves, switch it off by hand.';
  const first = describe({
    device,
    name: device.toUpperCase(),
    state: 'stopped',
    simulated: own.value.simulated === true,
  });
  throw new RobotError('STOP_UNCONFIRMED', [summary, first, ...report].join('\n'));
}
