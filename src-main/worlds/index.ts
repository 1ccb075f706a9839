import type { Handlers, ToolNameOf, ToolOutput } from '#shared/catalog';
import { hasCode, invalidArgument, RobotError } from '#shared/errors';
import type { ToolResult } from '#shared/tools/definition';
import type { WorldsView } from '#shared/worlds/manifest';
import { handle, type Call, type Device, type HubServices, type Look } from '#main/hub/device';
import { chooseRobot } from '#main/hub/offered-robots';
import { Mutex } from '#main/platform/mutex';
import { checkName, deleteWorld, listWorlds, readWorld, withPicture } from '#main/robot/world/library';
import { WORLDS_FOLDER, writeWorld } from '#main/robot/world/library';
import type { Drawing } from '#main/robot/world/picture';
import { inThread } from '#main/robot/world/preparation';

interface Context {
  call: Call;
  services: HubServices;
  /** Runs one change at a time, and then tells the simulators and the window. */
  change: <T>(name: string, work: () => Promise<T>) => Promise<T>;
}

async function save({ services: { store } }: Context, name: string, text: string): Promise<ToolOutput<'save_world'>> {
  const written = await writeWorld(store, name, text);
  return { ok: true, name, ...written, revision: (await readWorld(store, name)).revision };
}

const HANDLERS: Handlers<ToolNameOf<'worlds'>, Context> = {
  list_worlds: async (_, { services: { store } }) => ({
    worlds: await listWorlds(store),
    folder: store.locate(WORLDS_FOLDER),
  }),

  async get_world({ name: text }, { services }) {
    const { name, world } = await readWorld(services.store, text);
    const { picture } = world;
    return { name, world: picture?.file ? { ...world, picture: { ...picture, png_base64: undefined } } : world };
  },

  async editor_world({ name }, { services }) {
    const { world, revision } = await readWorld(services.store, name);
    return { world, revision };
  },

  async save_world({ name: text, world }, context) {
    const name = checkName(text);
    return context.change(name, () => save(context, name, world));
  },

  async editor_save_world({ name: text, world, revision }, context) {
    const name = checkName(text);
    return context.change(name, async () => {
      const present = await readWorld(context.services.store, name).then(
        (loaded) => loaded.revision,
        (error: unknown) => (hasCode(error, 'WORLD_NOT_FOUND') ? revision : 'unreadable'),
      );
      if (present === revision) return save(context, name, world);
      const what =
        revision === undefined ? `There is a world ${name} already` : `The world ${name} was changed meanwhile`;
      throw new RobotError('WORLD_CHANGED', `${what}. Save yours under another name.`);
    });
  },

  async delete_world({ name: text }, { services, change }) {
    const name = checkName(text);
    return { ok: true, name, previous_version: await change(name, () => deleteWorld(services.store, name)) };
  },

  async draw_world({ name, robot }, { services, call }) {
    const ofRobot = async (): Promise<Drawing | undefined> =>
      (await (await services.device(chooseRobot(call.client, robot))).drawingOf?.(call.client)) as Drawing | undefined;
    const drawing =
      name === undefined ? await ofRobot() : { loaded: await withPicture(await readWorld(services.store, name)) };
    if (!drawing) throw invalidArgument('That robot is not simulated, so it has no world. Give the name of a world.');
    return { name: drawing.loaded.name, png_base64: await inThread('draw', drawing) };
  },
};

/** The files of the worlds in which simulated robots drive. */
export class Worlds implements Device<WorldsView> {
  readonly isBusy = false;
  readonly #turns = new Mutex();
  #changes = 0;

  constructor(private readonly services: HubServices) {}

  run(call: Call, args: object): Promise<ToolResult> {
    return handle(HANDLERS, args, { call, services: this.services, change: this.#change.bind(this) });
  }

  look(): Look<WorldsView> {
    return { view: { changes: this.#changes } };
  }

  close(): Promise<void> {
    return this.#turns.run(async () => {});
  }

  #change<T>(name: string, work: () => Promise<T>): Promise<T> {
    return this.#turns.run(async () => {
      const outcome = await work();
      this.#changes++;
      // A robot whose world was deleted stays in it.
      await Promise.allSettled(this.services.loadedDevices().map(async (device) => device.reloadWorld?.(name)));
      return outcome;
    });
  }
}
