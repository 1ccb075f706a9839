import { readWithDotenv, type Wanted } from './dotenv';
import { folderFrom } from './home';

const EV3_VARIABLES: Wanted = { names: /^EV3_/, address: 'EV3_HOST', secrets: ['EV3_PASSWORD'] };

/** The environment's, and those of `.env` where it has none. The key's path is made whole, for the hub's sake. */
export function ev3Variables(env: NodeJS.ProcessEnv = process.env): Record<string, string | undefined> {
  const variables = readWithDotenv(EV3_VARIABLES, env);
  return { ...variables, EV3_SSH_KEY_PATH: folderFrom(variables.EV3_SSH_KEY_PATH) };
}
