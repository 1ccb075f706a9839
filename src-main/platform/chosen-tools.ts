import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ManifestEntry } from '#shared/tools/manifest';
import { selectTools } from '#shared/tools/toolsets';
import { homeFolder, SETTINGS_FILE } from './home';

/** Of the toolsets given, else of the app's setting. A damaged setting must not take emergency_stop away. */
export async function chosenTools(toolsets: string | undefined, home: string = homeFolder()): Promise<ManifestEntry[]> {
  if (toolsets?.trim()) return selectTools(toolsets);
  return readFile(join(home, SETTINGS_FILE))
    .then((bytes) => selectTools(JSON.parse(new TextDecoder().decode(bytes)).toolsets))
    .catch(() => selectTools(undefined));
}
