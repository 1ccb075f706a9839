import { chmod } from 'node:fs/promises';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { MANIFEST } from '#shared/tools/manifest';
import { root } from './aliases';

const EXECUTABLES = ['cli', 'mcp', 'mcp-stdio', 'mcp-http'];

/** One CommonJS file per entry starts fastest. The native modules and Python cannot be bundled. */
export const NODE_BUNDLE: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  external: ['electron', 'usb', 'serialport', 'pyodide'],
  loader: { '.py': 'text' },
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  entryNames: '[name]',
  logLevel: 'warning',
};

const precomputedManifest: Plugin = {
  name: 'precomputed-manifest',
  setup: (bundler) =>
    bundler.onLoad({ filter: /tools[/\\]manifest\.ts$/ }, () => ({
      contents: `export const MANIFEST = JSON.parse(${JSON.stringify(JSON.stringify(MANIFEST))});`,
    })),
};

const entry = (name: string): string => `src-main/entries/${name}.ts`;

export async function bundleMain(): Promise<void> {
  await Promise.all([
    build({
      ...NODE_BUNDLE,
      entryPoints: EXECUTABLES.map(entry),
      plugins: [precomputedManifest],
      banner: { js: '#!/usr/bin/env node' },
    }),
    build({
      ...NODE_BUNDLE,
      entryPoints: [...['hub', 'desktop', 'python', 'rehearsal'].map(entry), 'src-main/desktop/preload.ts'],
    }),
  ]);
  await Promise.all(EXECUTABLES.map((name) => chmod(`${root}dist/${name}.cjs`, 0o755)));
}

export async function bundleRenderer(): Promise<void> {
  const vite = await import('vite');
  await vite.build({ configFile: `${root}vite.config.ts` });
}
