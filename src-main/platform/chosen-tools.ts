import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { NX_SETTINGS_FILE } from '#shared/add-ons/siemens-nx';
import { backendOf, isNxTool, whyWithheld } from '#shared/siemens-nx/offer';
import type { ManifestEntry } from '#shared/tools/manifest';
import { selectTools } from '#shared/tools/toolsets';
import { homeFolder, SETTINGS_FILE } from './home';

async function readSettings(path: string): Promise<{ toolsets?: string; backend?: string }> {
  return JSON.parse(new TextDecoder().decode(await readFile(path)));
}

/** Which NX tools exist depends on the backend and the opt-in flags. */
async function withoutWithheld(tools: ManifestEntry[], home: string): Promise<ManifestEntry[]> {
  if (!tools.some(({ listed }) => isNxTool(listed.name))) return tools;
  const chosen = await readSettings(join(home, NX_SETTINGS_FILE))
    .then(({ backend }) => backend)
    .catch(() => undefined);
  const backend = backendOf(process.env, chosen) ?? 'bridge';
  return tools.filter(({ listed: { name } }) => !isNxTool(name) || !whyWithheld(name, backend, process.env));
}

/** Of the toolsets given, else of the app's setting. A damaged setting must not take emergency_stop away. */
export async function chosenTools(toolsets: string | undefined, home: string = homeFolder()): Promise<ManifestEntry[]> {
  if (toolsets?.trim()) return withoutWithheld(selectTools(toolsets), home);
  const tools = await readSettings(join(home, SETTINGS_FILE))
    .then((settings) => selectTools(settings.toolsets))
    .catch(() => selectTools(undefined));
  return withoutWithheld(tools, home);
}
