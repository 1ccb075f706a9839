import { NX_SETTINGS_FILE } from '#shared/add-ons/siemens-nx';
import { RobotError } from '#shared/errors';
import { backendOf, isNxTool, whyWithheld } from '#shared/siemens-nx/offer';
import { MANIFEST, type ManifestEntry } from '#shared/tools/manifest';
import { MAIN_STOPS } from '#shared/tools/stops';
import { selectTools } from '#shared/tools/toolsets';
import { homeFolder, SETTINGS_FILE } from './home';
import { salvageField } from './salvage';
import { diskStore, type Store } from './store';

export interface ServedTool extends ManifestEntry {
  /** For a tool that the person may never have chosen. It is asked before each call, and throws to refuse it. */
  assertChosen?: () => Promise<void>;
}

/** Which NX tools exist depends on the backend and the opt-in flags. */
async function withoutWithheld(tools: ServedTool[], store: Store): Promise<ServedTool[]> {
  if (!tools.some(({ listed }) => isNxTool(listed.name))) return tools;
  const chosen = salvageField((await store.read(NX_SETTINGS_FILE).catch(() => undefined)) ?? '', 'backend');
  const backend = backendOf(process.env, chosen) ?? 'bridge';
  return tools.filter(({ listed: { name } }) => !isNxTool(name) || !whyWithheld(name, backend, process.env));
}

/** Undefined if the setting cannot be made out. While the rest of its file is damaged, the hub keeps hosts read-only. */
async function toolsOfSetting(store: Store): Promise<ManifestEntry[] | undefined> {
  try {
    const text = (await store.read(SETTINGS_FILE)) ?? '{}';
    const legible = salvageField(text, 'toolsets');
    if (legible !== undefined) return selectTools(legible);
    const { version = 1, toolsets } = JSON.parse(text);
    return version === 1 && toolsets === undefined ? selectTools(undefined) : undefined;
  } catch {
    return undefined;
  }
}

/** The usual tools and every robot's stop. Only reading and stopping work, until the setting says more. */
function toolsInDoubt(store: Store): ServedTool[] {
  const usual = selectTools(undefined);
  const stops = MAIN_STOPS.flatMap((name) => MANIFEST.tools[name] ?? []).filter(
    (stop) => !usual.some(({ listed }) => listed.name === stop.listed.name),
  );
  return [...usual, ...stops].map((tool) => {
    const assertChosen = async (): Promise<void> => {
      if ((await toolsOfSetting(store))?.some(({ listed }) => listed.name === tool.listed.name)) return;
      throw new RobotError(
        'STORAGE_ERROR',
        `The toolsets in ${store.locate(SETTINGS_FILE)} could not be read when this server started, so only reading and stopping work. Ask the person to correct that file and restart the server.`,
      );
    };
    return tool.effect === 'read' || tool.effect === 'stop' ? tool : { ...tool, assertChosen };
  });
}

/** Of the toolsets given, else of the app's setting. */
export async function chosenTools(toolsets: string | undefined, home: string = homeFolder()): Promise<ServedTool[]> {
  const store = diskStore(home);
  const tools = toolsets?.trim() ? selectTools(toolsets) : ((await toolsOfSetting(store)) ?? toolsInDoubt(store));
  return withoutWithheld(tools, store);
}
