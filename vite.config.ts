import { readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { alias, root } from './scripts/aliases.ts';

/** Mantine writes its theme into style elements. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'none'";

/** Only in a build, since the development server needs inline scripts and a socket. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY }, injectTo: 'head-prepend' },
  ],
};

/** For the window's frame and the tray, which cannot show an SVG. */
const bitmapIcon: Plugin = {
  name: 'bitmap-icon',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'icon.png', source: readFileSync(`${root}assets/icon.png`) });
  },
};

export default defineConfig({
  root: `${root}src-renderer`,
  base: './',
  plugins: [react(), contentSecurityPolicy, bitmapIcon],
  resolve: { alias },
  logLevel: 'warn',
  server: { host: '127.0.0.1' },
  build: { outDir: `${root}dist/renderer`, emptyOutDir: true, target: 'chrome140', chunkSizeWarningLimit: 2000 },
});
