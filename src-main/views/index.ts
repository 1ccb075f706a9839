// The hub's part of the live view in a conversation.
import { MANIFESTS, type Handlers, type ToolNameOf } from '#shared/catalog';
import { RobotError } from '#shared/errors';
import type { Glance } from '#shared/views/content';
import { handle, type Call, type Device, type HubServices } from '#main/hub/device';
import { chooseRobot } from '#main/hub/offered-robots';

interface Context {
  call: Call;
  services: HubServices;
}

function withoutKnownWorld(glance: Glance | undefined, known: string | undefined): Glance | undefined {
  if (!glance?.simulation) return glance;
  const { world, revision } = glance.simulation.scene;
  return `${world} ${revision}` === known
    ? { ...glance, simulation: { ...glance.simulation, world: undefined } }
    : glance;
}

const HANDLERS: Handlers<ToolNameOf<'views'>, Context> = {
  async show_robot({ robot }, { call, services }) {
    const device = await services.device(chooseRobot(call.client, robot));
    const glance = await device.glance?.(call.client, 'connect');
    if (!glance) throw new RobotError('DISCONNECTED', 'The robot went away. Call show_robot again.');
    return { ok: true, name: glance.name, simulated: glance.simulation !== undefined };
  },

  async view_state({ robot, known_world }, { call, services }) {
    const name = chooseRobot(call.client, robot);
    const glance = await (await services.device(name)).glance?.(call.client);
    const live = {
      label: MANIFESTS[name].label,
      latched: services.isLatched(),
      robot: withoutKnownWorld(glance, known_world),
      scripts: services.loadedDevices().flatMap((device) => device.scriptsOn?.(name) ?? []),
    };
    return { live };
  },
};

export function createViews(services: HubServices): Device {
  return {
    isBusy: false,
    run: (call, args) => handle(HANDLERS, args, { call, services }),
    look: () => ({ view: {} }),
    close: async () => {},
  };
}
