// A built-in part on disk: JSON that names its format first, where NX's own files have a binary signature.
import * as z from 'zod';
import type { RobotError } from '#shared/errors';
import { nxError } from '#shared/siemens-nx/errors';
import { modelSchema, type Model } from '../model';
import { exists, LARGEST_FILE, readWorkspaceFile, writeWorkspaceFile } from '../workspace';

/** The journal looks for it too. */
const PART_FORMAT = 'robot-nxt-control-part';
const VERSION = 1;
const header = z.looseObject({ format: z.literal(PART_FORMAT), version: z.int() });

const unusable = (path: string, problem: string, advice: string): RobotError =>
  nxError('NX_OPERATION_FAILED', `${path} ${problem}.`, advice);

async function readOurText(path: string): Promise<string> {
  const text = new TextDecoder().decode(await readWorkspaceFile(path));
  if (text.includes(`"${PART_FORMAT}"`)) return text;
  throw unusable(
    path,
    "is not a part of the built-in backend, which can neither read nor replace Siemens NX's own files",
    'Use NX_MCP_BACKEND=bridge, or export it from NX as STEP for nx_import_geometry.',
  );
}

export async function readPart(path: string): Promise<Model> {
  const text = await readOurText(path);
  let content: z.output<typeof header>;
  try {
    content = header.parse(JSON.parse(text));
  } catch {
    throw unusable(path, 'is damaged: it is not the JSON of a part', 'Restore it from a copy.');
  }
  if (content.version > VERSION) throw unusable(path, 'was written by a newer release', 'Update this one.');
  const { data, error } = modelSchema.safeParse(content);
  if (data) return data;
  const [issue] = error.issues;
  throw unusable(path, `is damaged at ${issue?.path.join('.')} (${issue?.message})`, 'Correct or restore it.');
}

export async function writePart(path: string, model: Model): Promise<void> {
  const text = `${JSON.stringify({ format: PART_FORMAT, version: VERSION, ...model }, null, 2)}\n`;
  if (Buffer.byteLength(text) > LARGEST_FILE)
    throw unusable(path, 'would be too large to open again', 'Delete an import or a component.');
  if (await exists(path)) await readOurText(path);
  await writeWorkspaceFile(path, text);
}
