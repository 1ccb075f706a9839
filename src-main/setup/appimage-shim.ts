// An AppImage's own launchers lie in a mount that is gone when it ends, so hosts get shims at a stable path.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, RobotError } from '#shared/errors';
import { PRODUCT_NAME } from '#shared/product';
import { appImageArguments, ownAppImage } from '#main/client/spawn-hub';
import { writeAtomically } from '#main/platform/atomic-files';
import { homeFolder } from '#main/platform/home';
import manifest from '../../package.json';

const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

const shim = (image: string, bundle: string): string => `#!/bin/sh
# ${PRODUCT_NAME} writes this file whenever its AppImage starts.
image=${quote(image)}
if [ ! -x "$image" ]; then
  echo "${PRODUCT_NAME} is no longer at $image. Open its AppImage once, and restart this host." >&2
  exit 127
fi
ELECTRON_RUN_AS_NODE=1 exec "$image" ${appImageArguments(bundle).map(quote).join(' ')} "$@"
`;

/** Points a shim for each command, in the home's bin folder, at the running AppImage. Does nothing outside one. */
export async function installAppImageShim(): Promise<void> {
  const image = ownAppImage();
  if (!image) return;
  const folder = join(homeFolder(), 'bin');
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    for (const [name, bundle] of Object.entries(manifest.bin))
      await writeAtomically(join(folder, name), shim(image, bundle), { mode: 0o755 });
  } catch (error) {
    throw new RobotError(
      'STORAGE_ERROR',
      `Cannot write the commands for hosts to ${folder} (${messageOf(error)}). Set ROBOT_HOME to a folder that you can write.`,
    );
  }
}
