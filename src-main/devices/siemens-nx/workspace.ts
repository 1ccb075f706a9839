// Every file argument passes through here. The journal checks again.
import { lstat, mkdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, extname, isAbsolute, join, relative, sep } from 'node:path';
import { nxError } from '#shared/devices/siemens-nx/errors';
import type { NxToolName } from '#shared/devices/siemens-nx/offer';
import { messageOf, quote, RobotError } from '#shared/errors';
import { writeAtomically } from '#main/platform/atomic-files';
import { isSystemError, tolerate } from '#main/platform/system-errors';

export const LARGEST_FILE = 32 * 2 ** 20;

const PART = ['.prt'];
const STEP = ['.step', '.stp'];
const FILE_ARGUMENTS: Partial<Record<NxToolName, { endings: string[]; key?: string; under?: string }>> = {
  nx_create_part: { endings: PART },
  nx_open_part: { endings: PART },
  nx_save_as: { endings: PART },
  nx_add_component: { endings: PART, key: 'part_path' },
  nx_export_step: { endings: STEP },
  nx_import_geometry: { endings: STEP },
  nx_export_stl: { endings: ['.stl'] },
  nx_export_drawing_pdf: { endings: ['.pdf'] },
  nx_screenshot: { endings: ['.png'] },
  nx_run_journal: { endings: ['.py'], under: 'journals' },
};

const ROOTED = /^([/\\]|[a-z]:)/i;
/** Streams, devices, and names that Windows would silently shorten. */
const SPECIAL_ON_WINDOWS = /[<>:"|?*\p{Cc}]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '' && way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** For a path that need not exist. Undefined behind a link that leads nowhere, since a write would follow it. */
async function followLinks(path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(tolerate('ENOENT', 'ELOOP'));
  if (real) return real;
  if (dirname(path) === path || (await lstat(path).catch(tolerate('ENOENT', 'ELOOP')))) return undefined;
  const parent = await followLinks(dirname(path));
  return parent && join(parent, basename(path));
}

const outside = (given: string, why: string): RobotError =>
  nxError('NX_PATH_OUTSIDE_WORKSPACE', `${quote(given)} ${why}.`, 'Give a path inside it, such as parts/arm.prt.');

async function onDisk<T>(verb: string, path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof RobotError) throw error;
    if (verb === 'read' && isSystemError(error, 'ENOENT'))
      throw nxError('NX_FILE_NOT_FOUND', `There is no file ${path}.`, 'Check its name and the workspace.');
    const advice = 'Check the name, the permissions and the free space.';
    throw nxError('NX_OPERATION_FAILED', `Cannot ${verb} ${path} (${messageOf(error)}).`, advice);
  }
}

/** Gives the real path of a file whose links stay inside the workspace. */
export function confine(workspace: string, path: string, given: string = path): Promise<string> {
  return onDisk('reach', path, async () => {
    const [root, real] = await Promise.all([followLinks(workspace), followLinks(path)]);
    if (root && real && isInside(root, real)) return real;
    throw outside(given, `does not lead into the workspace ${workspace}`);
  });
}

/** Gives the arguments with their file, if any, as an absolute path. */
export async function resolveFileArgument(
  tool: NxToolName,
  args: Record<string, unknown>,
  workspace: string | undefined,
): Promise<Record<string, unknown>> {
  const rule = FILE_ARGUMENTS[tool];
  if (!rule) return args;
  if (!workspace) {
    const advice = "Set NX_MCP_WORKSPACE to a folder for parts, or choose one on the app's Devices page.";
    throw nxError('NX_WORKSPACE_NOT_CONFIGURED', 'No workspace is set.', advice);
  }
  const { endings, key = 'path', under } = rule;
  const given = String(args[key]);
  const segments = given.split(/[/\\]/).filter((segment) => segment !== '' && segment !== '.');
  if (ROOTED.test(given)) throw outside(given, 'is not relative to the workspace');
  if (segments.includes('..')) throw outside(given, 'has a "..", which could leave the workspace');
  if (segments.some((segment) => SPECIAL_ON_WINDOWS.test(segment)))
    throw outside(given, 'is not a plain file name on Windows');
  const path = await confine(workspace, join(workspace, ...segments), given);
  if (under && !isInside(await confine(workspace, join(workspace, under)), path))
    throw nxError('NX_PATH_OUTSIDE_WORKSPACE', `${quote(given)} is not in ${under}/.`, 'Move it into that folder.');
  if (!endings.includes(extname(path).toLowerCase()))
    throw nxError('NX_INVALID_ARGUMENT', `${quote(given)} has the wrong ending.`, `Use ${endings.join(' or ')}.`);
  return { ...args, [key]: path };
}

export const exists = (path: string): Promise<boolean> =>
  onDisk('reach', path, async () => (await stat(path).catch(tolerate('ENOENT'))) !== undefined);

export function readWorkspaceFile(path: string): Promise<Uint8Array> {
  return onDisk('read', path, async () => {
    const found = await stat(path);
    if (!found.isFile()) throw nxError('NX_FILE_NOT_FOUND', `${path} is not a file.`, 'Check its name.');
    if (found.size <= LARGEST_FILE) return readFile(path);
    const advice = 'Give a smaller file, or use the bridge to Siemens NX.';
    throw nxError('NX_INVALID_ARGUMENT', `${path} is larger than ${LARGEST_FILE / 2 ** 20} MiB.`, advice);
  });
}

export function writeWorkspaceFile(path: string, content: string | Uint8Array): Promise<void> {
  return onDisk('write', path, async () => {
    await mkdir(dirname(path), { recursive: true });
    await writeAtomically(path, Buffer.from(content));
  });
}
