import { formatError } from '#shared/errors';
import { formatConnection, parseConnection, WORLD_NAMES, type Connection } from '#shared/nxt/connection';
import type { FoundBrick } from '#shared/tools/nxt/connection-tools';
import { noBrick } from '../transports/usb-failures';
import type { Context, Handlers } from './context';

function describe({ bricks }: Context, connection: Connection): FoundBrick {
  const identity = bricks.find(connection)?.identity;
  return {
    connection: formatConnection(connection),
    ...(identity && { name: identity.name, bluetooth_address: identity.address }),
    connected: identity !== undefined,
    simulated: connection.kind === 'sim',
  };
}

export const connectionHandlers: Handlers<'list_bricks' | 'connect_brick'> = {
  async list_bricks(_, context) {
    const { bindings, bricks, dialer, call } = context;
    const current = bindings.connectionOf(call.client);
    const worlds = WORLD_NAMES.map((world) => describe(context, { kind: 'sim', world }));
    if (bindings.isSimulatorOnly(call.client))
      return { bricks: worlds, current: formatConnection(current), simulated: true };

    const usb = await bricks.listUsb().then(
      (found) => ({ found, problem: found.length === 0 ? formatError(noBrick()) : undefined }),
      (error: unknown) => ({ found: [], problem: formatError(error) }),
    );
    const paired = (await dialer.ports.listSerial()).map((path): Connection => ({ kind: 'serial', path }));
    const others = [current, ...bricks.open.map(({ connection }) => connection), ...paired]
      .filter(({ kind }) => kind === 'serial' || kind === 'tcp')
      .map((connection) => describe(context, connection));
    return {
      bricks: [...usb.found, ...new Map(others.map((brick) => [brick.connection, brick])).values(), ...worlds],
      current: formatConnection(current),
      ...(usb.problem && { usb_problem: usb.problem }),
    };
  },

  async connect_brick({ connection }, context) {
    const { key, identity } = context.adopt(
      await context.bindings.rebind(context.call.client, parseConnection(connection)),
    );
    return { ok: true, connection: key, name: identity.name, bluetooth_address: identity.address };
  },
};
