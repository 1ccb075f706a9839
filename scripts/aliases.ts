import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** The `paths` of tsconfig.base.json, for Vite and Vitest. */
export const alias = { '#shared': `${root}src-shared`, '#main': `${root}src-main` };
