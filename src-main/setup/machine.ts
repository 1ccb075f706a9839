import { homedir } from 'node:os';

/** All that setup knows of the computer and of this process, so that every system can be tested on any. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  userHome: string;
  execPath: string;
  isElectron: boolean;
  /** Where the built entries, such as mcp-stdio.cjs, are. */
  distFolder: string;
}

export function thisMachine(): Machine {
  return {
    platform: process.platform,
    env: process.env,
    userHome: homedir(),
    execPath: process.execPath,
    isElectron: 'electron' in process.versions,
    distFolder: __dirname,
  };
}
