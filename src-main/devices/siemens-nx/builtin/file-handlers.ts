import { nxError, toNxFailure } from '#shared/devices/siemens-nx/errors';
import { VERSION } from '#shared/product';
import { BRIDGE_PROTOCOL } from '../bridge';
import { confine, exists, writeWorkspaceFile } from '../workspace';
import type { Context, Handlers } from './context';
import { newEpoch, Part } from './part';
import { digestOf, readPart, unusable, writePart } from './part-file';

const STL = { header: 84, triangle: 50 };

async function assertUnused(path: string, { session }: Context): Promise<void> {
  // On Windows, a part that has never been saved would share its file with one of another letter case.
  const isOpen = [...session.parts].some((part) => part.path.toLowerCase() === path.toLowerCase());
  if (!isOpen && !(await exists(path))) return;
  throw nxError('NX_OPERATION_FAILED', `${path} already exists or is open.`, 'Open it, or choose another name.');
}

async function save({ session: { work }, workspace }: Context, path: string = work.path): Promise<string> {
  // A folder may have become a link since the part was opened.
  await writePart(await confine(workspace, path), work.model, work.digest);
  Object.assign(work, { path, isSaved: true, digest: digestOf(work.model), undos: [] });
  return path;
}

async function load(path: string, { session, ask }: Context): Promise<Part> {
  const open = session.partAt(path);
  if (open && !open.isSaved) return open;
  const model = await readPart(path);
  const digest = digestOf(model);
  if (open?.digest === digest) return open;
  const refuse = (error: unknown): never => {
    const { code, message } = toNxFailure(error);
    throw code === 'NX_OPERATION_FAILED'
      ? unusable(path, `cannot be rebuilt: ${message.replace(/\.$/, '')}`, 'Correct or restore it.')
      : error;
  };
  const bodies = model.steps.some(({ type }) => type !== 'sketch') ? await ask('bodies', model).catch(refuse) : [];
  if (open) session.close(open);
  return new Part({ path, epoch: newEpoch(), isSaved: true, digest, now: { model, bodies } });
}

export const fileHandlers = {
  nx_status: (_, { session }) => ({
    backend: 'builtin',
    connected: true,
    nx_version: `none (built-in modeller ${VERSION}, on OpenCascade)`,
    bridge_protocol: BRIDGE_PROTOCOL,
    active_part: session.active?.ref('part') ?? null,
  }),

  async nx_create_part({ path, units }, context) {
    await assertUnused(path, context);
    const now = { model: { units, steps: [] }, bodies: [] };
    const part = new Part({ path, epoch: newEpoch(), isSaved: false, now });
    context.session.switchTo(part);
    return { message: `Created ${part.name}.`, part: part.ref('part'), ...part.measures };
  },

  async nx_open_part({ path }, context) {
    const part = await load(path, context);
    context.session.switchTo(part);
    const message = `Opened ${part.name}${part.isSaved ? '' : ', which has unsaved changes'}.`;
    return { message, part: part.ref('part'), ...part.measures };
  },

  nx_save_part: async (_, context) => ({ path: await save(context), message: `Saved ${context.session.work.name}.` }),

  async nx_save_as({ path }, context) {
    await assertUnused(path, context);
    return { path: await save(context, path), message: `Saved as ${context.session.work.name}.` };
  },

  async nx_close_part(args, context) {
    const { work } = context.session;
    if (args.save && !(work.isSaved && (await exists(work.path)))) await save(context);
    context.session.close(work);
    return { message: `${args.save ? 'Saved and closed' : 'Closed'} ${work.name}.` };
  },

  nx_list_open_parts: (_, { session: { parts, active } }) => ({
    message: `Open parts: ${parts.size}.`,
    parts: [...parts].map((part) => ({ name: part.name, path: part.path, is_work_part: part === active })),
  }),

  async nx_export_step({ path }, { session, ask }) {
    await writeWorkspaceFile(path, await ask('step', session.work.model));
    return { message: 'Exported STEP, and read it back with the same volume.', path };
  },

  async nx_export_stl({ path }, { session, ask }) {
    const bytes = await ask('stl', session.work.model);
    await writeWorkspaceFile(path, bytes);
    const triangles = (bytes.length - STL.header) / STL.triangle;
    return { message: 'Exported STL in millimetres, as slicers expect.', path, units: 'mm', triangles };
  },
} satisfies Partial<Handlers>;
