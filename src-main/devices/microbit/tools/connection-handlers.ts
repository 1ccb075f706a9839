import type { ToolOutput } from '#shared/catalog';
import { formatAddress, parseAddress, type Address } from '#shared/devices/microbit/address';
import { describePort, isLikelyMicrobit } from '#shared/devices/microbit/serial-ports';
import { invalidArgument, quote } from '#shared/errors';
import { programNeeded } from '../link/session';
import type { Context, Handlers } from './context';

const CHANGE_NOTE = 'Its owner chose another micro:bit.';

async function status({ board, call }: Context): Promise<ToolOutput<'microbit_status'>> {
  const found = await board();
  const { session } = found;
  const program = await session.identify(call.signal);
  const note = program === 'full' ? undefined : programNeeded(program).message;
  return { port: found.port, program, model: session.model, pins_on: found.pinsOn, note };
}

/** A host reaches only micro:bits and what the person gave it, so that it cannot type into some other device. */
async function allowedAddress({ boards, call: { client } }: Context, port: string): Promise<Address> {
  const address = parseAddress(port, 'port');
  const given = boards.binding.requestedBy(client);
  boards.binding.assertMayChoose(client, address);
  const lasting = await boards.lasting(address);
  if (lasting) return lasting;
  if (address.kind === 'usb' || address.kind === 'sim' || (given && formatAddress(address) === formatAddress(given)))
    return address;
  throw invalidArgument(
    `${quote(port)} is not a micro:bit of microbit_list_ports. The person can name any port in MICROBIT_PORT.`,
  );
}

function choose({ boards, call: { client } }: Context, address: Address): void {
  for (const { outputs } of boards.open) outputs.release(client, CHANGE_NOTE);
  boards.binding.bind(client, { address });
}

export const connectionHandlers: Handlers<`microbit_${'status' | 'list_ports' | 'connect' | 'watch' | 'disconnect' | 'install'}`> =
  {
    microbit_status: (_, context) => status(context),

    async microbit_list_ports(_, { boards }) {
      const ports = (await boards.wires.list()).map((port) => ({
        port: port.path,
        description: describePort(port),
        likely_microbit: isLikelyMicrobit(port),
      }));
      return { ports };
    },

    async microbit_connect({ port }, context) {
      const address = await allowedAddress(context, port);
      // A choice that fails leaves the client with the board that it had.
      await context.boards.at(address);
      choose(context, address);
      return status(context);
    },

    async microbit_watch({ port }, context) {
      const { boards, viewer, call } = context;
      if (port === undefined) await boards.recall(call.client);
      const address = port === undefined ? boards.addressOf(call.client) : parseAddress(port, 'port');
      if (port !== undefined) {
        const chosen = (await boards.lasting(address)) ?? address;
        await boards.remember(chosen);
        choose(context, chosen);
      }
      viewer.follow(call.client, address.kind === 'usb' ? 'usb' : formatAddress(address));
      return {};
    },

    async microbit_disconnect(_, { viewer }) {
      await viewer.letGo()?.close('The person disconnected the micro:bit.');
      return {};
    },

    async microbit_install({ replace }, { board, call, services }) {
      const found = await board();
      if (found.isSimulated) return { installed: true, port: found.port, saved: [] };
      const { install } = await import('../install/install');
      return { ...(await install(found, call, services, replace)), port: found.port };
    },
  };
