import { chmod } from 'node:fs/promises';
import { resolve } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { MANIFEST } from '#shared/tools/manifest';
import { root } from './aliases';

const EXECUTABLES = [
  'cli',
  'mcp',
  'mcp-stdio',
  'mcp-http',
  'ev3-mcp',
  'ev3-chat',
  'microbit-mcp',
  'nt-mcp-server',
  'nt-recorder',
  'nx-mcp',
];

/** One CommonJS file per entry starts fastest. The native modules, Python and OpenCascade cannot be bundled. */
export const NODE_BUNDLE: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  external: ['electron', 'usb', 'serialport', 'pyodide', './ssh2.cjs', 'replicad-opencascadejs'],
  // A file of its own, which only a connection to a real EV3 loads.
  alias: { ssh2: './ssh2.cjs' },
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

/** ssh2 does without these if they fail to load, and then nothing has to be compiled on a user's computer. */
const withoutNativeParts: Plugin = {
  name: 'without-native-parts',
  setup(bundler) {
    bundler.onResolve({ filter: /^cpu-features$|\.node$/ }, ({ path }) => ({ path, namespace: 'left-out' }));
    bundler.onLoad({ filter: /./, namespace: 'left-out' }, () => ({ contents: "throw new Error('Left out');" }));
  },
};

const entry = (name: string): string => `src-main/entries/${name}.ts`;

/** Gives the files that went in. */
export async function bundleMain(): Promise<string[]> {
  const results = await Promise.all([
    build({
      ...NODE_BUNDLE,
      metafile: true,
      entryPoints: [...EXECUTABLES, 'chat'].map(entry),
      plugins: [precomputedManifest],
      banner: { js: '#!/usr/bin/env node' },
    }),
    build({
      ...NODE_BUNDLE,
      metafile: true,
      entryPoints: [
        ...['hub', 'desktop', 'python', 'rehearsal', 'nt-worker', 'nx-kernel'].map(entry),
        'src-main/desktop/preload.ts',
      ],
    }),
    build({ ...NODE_BUNDLE, metafile: true, entryPoints: { ssh2: 'ssh2' }, alias: {}, plugins: [withoutNativeParts] }),
  ]);
  await Promise.all(EXECUTABLES.map((name) => chmod(`${root}dist/${name}.cjs`, 0o755)));
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

/** Gives the files that went in, style sheets and fonts among them. */
export async function bundleRenderer(): Promise<string[]> {
  const vite = await import('vite');
  const inputs: string[] = [];
  await vite.build({
    configFile: `${root}vite.config.ts`,
    plugins: [
      {
        name: 'list-inputs',
        generateBundle(_, outputs) {
          const assets = Object.values(outputs).flatMap((file) =>
            file.type === 'asset' ? file.originalFileNames : [],
          );
          inputs.push(...this.getModuleIds(), ...assets.map((path) => resolve(root, 'src-renderer', path)));
        },
      },
    ],
  });
  return inputs;
}
