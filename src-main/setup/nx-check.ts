import { createRequire } from 'node:module';
import { join } from 'node:path';
import { toNxFailure } from '#shared/siemens-nx/errors';
import type { AddOnCheck } from './add-on-checks';

function hasKernel(distFolder: string): boolean {
  try {
    return Boolean(createRequire(join(distFolder, 'nx-kernel.cjs')).resolve('replicad-opencascadejs/wasm'));
  } catch {
    return false;
  }
}

export const checkSiemensNx: AddOnCheck = async (call, { distFolder }) => {
  try {
    const { backend, nx_version, workspace } = await call('nx_status', {});
    if (backend === 'builtin' && !hasKernel(distFolder))
      return { status: 'failed', title: "The built-in modeller's kernel is missing", next: 'Install the app again.' };
    const title = backend === 'builtin' ? 'The built-in modeller is ready' : `Siemens NX answers (${nx_version})`;
    if (workspace) return { status: 'ok', title, detail: `Workspace: ${workspace}` };
    const next = "Set NX_MCP_WORKSPACE to a folder for parts, or choose one on the app's Devices page.";
    return { status: 'failed', title: `${title}, but has no workspace`, next };
  } catch (error) {
    const { message, suggestion } = toNxFailure(error);
    return { status: 'failed', title: 'Siemens NX cannot be used', detail: message, next: suggestion };
  }
};
