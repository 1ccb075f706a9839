import { readDotenv } from './dotenv';
import { folderFrom } from './home';

/** The environment's, and those of `.env` where it has none. The key's path is made whole, for the hub's sake. */
export function ev3Variables(env: NodeJS.ProcessEnv = process.env): Record<string, string | undefined> {
  const entries = [...Object.entries(readDotenv(env)), ...Object.entries(env)];
  const variables = Object.fromEntries(entries.filter(([name, value]) => name.startsWith('EV3_') && value?.trim()));
  return { ...variables, EV3_SSH_KEY_PATH: folderFrom(variables.EV3_SSH_KEY_PATH) };
}
