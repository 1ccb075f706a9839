// Opens the window with its page on Vite's server, so that edits to src-renderer show at once.
import { createServer } from 'vite';
import { runApp } from '#main/cli/app';
import { NoDesktop } from '#main/cli/electron-runtime';
import { root } from './aliases';
import { bundleMain } from './bundles';
import { findElectronOrFallback } from './find-electron';

await bundleMain();
const server = await (await createServer({ configFile: `${root}vite.config.ts` })).listen();
try {
  process.exitCode = await runApp(root, process.argv.slice(2), {
    extraEnv: { ROBOT_DEV_SERVER: server.resolvedUrls?.local[0] },
    find: findElectronOrFallback,
  });
} catch (error) {
  if (!(error instanceof NoDesktop)) throw error;
  console.error(`The window cannot open. ${error.message}`);
  process.exitCode = 1;
} finally {
  await server.close();
}
