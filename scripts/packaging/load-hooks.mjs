// electron-builder cannot load TypeScript by itself.
import { tsImport } from 'tsx/esm/api';

const hooks = tsImport('./hooks.ts', import.meta.url);
export const beforePack = async (context) => (await hooks).beforePack(context);
export const afterPack = async (context) => (await hooks).afterPack(context);
