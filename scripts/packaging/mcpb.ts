// The bundle for Claude Desktop, which is the same on every system.
import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packExtension } from '@anthropic-ai/mcpb';
import { PRODUCT_ID, PRODUCT_NAME, VERSION } from '#shared/product';
import { author, description, license } from '../../package.json';
import { root } from '../aliases';

const MANIFEST = {
  manifest_version: '0.3',
  name: PRODUCT_ID,
  display_name: PRODUCT_NAME,
  version: VERSION,
  description: `${description} Needs the ${PRODUCT_NAME} app.`,
  author: { name: author },
  license,
  icon: 'icon.png',
  server: {
    type: 'node',
    entry_point: 'connect.cjs',
    mcp_config: { command: 'node', args: ['${__dirname}/connect.cjs'] },
  },
  tools_generated: true,
  compatibility: { platforms: ['win32', 'darwin', 'linux'] },
};

export async function writeMcpb(outputPath: string): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'mcpb-'));
  try {
    await writeFile(join(folder, 'manifest.json'), JSON.stringify(MANIFEST, null, 2));
    await copyFile(join(root, 'assets', 'plugins', 'connect.cjs'), join(folder, 'connect.cjs'));
    await copyFile(join(root, 'assets', 'icon.png'), join(folder, 'icon.png'));
    const isPacked = await packExtension({ extensionPath: folder, outputPath, silent: true });
    if (!isPacked) throw new Error('mcpb refused the bundle, and says why above. Correct scripts/packaging/mcpb.ts.');
  } finally {
    await rm(folder, { recursive: true });
  }
}
