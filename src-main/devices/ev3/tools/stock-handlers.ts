// The buttons, the screen, files and programs, which only LEGO's firmware gives us.
import { EV3_MOTOR_PORTS } from '#shared/devices/ev3/ports';
import { LARGEST_FILE_BYTES, type stockTools } from '#shared/devices/ev3/tools/stock-tools';
import { readDriving } from '#shared/devices/ev3/variables';
import { invalidArgument, quote, RobotError, toErrorData } from '#shared/errors';
import { hasLimits } from '#shared/robot/profile';
import { decodeUtf8 } from '#main/platform/text';
import { bytesOfContent } from '#main/robot/file-content';
import { clearForMotion } from '#main/robot/motion-call';
import { programRunning } from '../missing';
import { notFound, shownPath, toBrickPath, type BrickFiles, type Transfer } from '../stock/files';
import { SIGNATURE } from '../stock/protocol/operations';
import { toScreenLines } from '../stock/screen';
import type { Context, Handlers } from './context';

/** A program can do anything on the brick, so only the person puts one there. */
const WRITABLE = /\.(txt|csv|rtf|rdf|rsf|rgf)$/i;

async function openFiles({ call, reach }: Context): Promise<{ files: BrickFiles; transfer: Transfer }> {
  const { session, robot } = await reach();
  const { files } = await session.extras();
  if (robot.motions.size > 0)
    throw new RobotError('PORT_BUSY', 'The EV3 hears no stop while it works on a file. Wait until its motors rest.');
  const onProgress = (done: number, total: number): void =>
    call.describeProgress(() => `${done} of ${total} bytes`, done / total);
  return { files, transfer: { signal: call.signal, onProgress } };
}

/** Gives the path as the brick wants it, and the file's first bytes. */
export async function findFile(context: Context, name: string, extension: string): Promise<[string, Buffer]> {
  const path = toBrickPath(name);
  if (!path.endsWith(extension))
    throw invalidArgument(`${quote(name)} does not end in ${extension}. Name such a file.`);
  const { files, transfer } = await openFiles(context);
  const file = await files.read(path, SIGNATURE.length, transfer);
  if (!file) throw notFound(path);
  return [path, file.data];
}

/** The old file waits on this computer meanwhile, since the brick can only write over it. */
async function write(context: Context, path: string, data: Buffer, mayOverwrite: boolean): Promise<void> {
  const { files, transfer } = await openFiles(context);
  const old = await files.read(path, mayOverwrite ? LARGEST_FILE_BYTES : 0, transfer);
  if (!old) return files.write(path, data, undefined, transfer);
  if (!mayOverwrite)
    throw new RobotError('FILE_EXISTS', `The EV3 has ${shownPath(path)}. To replace it, set overwrite.`);
  if (old.size > old.data.length)
    throw new RobotError('FILE_EXISTS', `${shownPath(path)} is too large to keep a copy of. Delete it first.`);
  const { store } = context.services;
  const copy = `replaced/ev3/${Date.now()}-${shownPath(path).replaceAll('/', '-')}`;
  await store.write(copy, old.data);
  await files.write(path, data, old.data, transfer).catch((error: unknown) => {
    const { code, message } = toErrorData(error);
    throw new RobotError(code, `${message} A copy of the old file is in ${store.locate(copy)}.`);
  });
  await store.remove(copy);
}

function assertNoLimitIsLost({ call, services, target }: Context, limitedJoint: string | undefined): void {
  const { env } = target();
  const { maxSpeed, boundsAllMotion } = readDriving(env);
  const { powerCap } = services.settings();
  const hostsLimits = [
    limitedJoint && `the soft limits of the joint ${limitedJoint}`,
    env.EV3_MAX_SPEED?.trim() && maxSpeed < 100 && 'EV3_MAX_SPEED',
    boundsAllMotion && 'EV3_MAX_DURATION',
  ];
  const lost = [powerCap < 100 && `the power cap of ${powerCap}`, ...(call.client.role === 'host' ? hostsLimits : [])];
  const limit = lost.find(Boolean);
  if (limit) throw new RobotError('ACCESS_DENIED', `A program on the brick would ignore ${limit}. Ask the person.`);
}

export const stockHandlers: Handlers<keyof typeof stockTools | 'ev3_upload_file'> = {
  async ev3_read_buttons(_, { connect }) {
    return { pressed: await (await (await connect()).extras()).buttons() };
  },

  async ev3_show_text({ text }, { connect }) {
    const lines = toScreenLines(text);
    await (await (await connect()).extras()).showLines(lines);
    return { ok: true, lines };
  },

  async ev3_read_file({ name, max_bytes, encoding }, context) {
    const path = toBrickPath(name);
    const { files, transfer } = await openFiles(context);
    const entries = await files.list(path, transfer);
    if (entries)
      return { name: shownPath(path), files: entries.map((one) => ({ name: one.name, size_bytes: one.size })) };
    const file = path.endsWith('/') ? undefined : await files.read(path, max_bytes, transfer);
    if (!file) throw notFound(path);
    const truncated = file.data.length < file.size;
    const content = encoding === 'base64' ? file.data.toString('base64') : decodeUtf8(file.data, truncated);
    if (content === undefined)
      throw invalidArgument(`${quote(name)} is not UTF-8 text. Read it with encoding="base64".`);
    return { name: shownPath(path), size_bytes: file.size, content, truncated };
  },

  async ev3_write_file({ name, content, overwrite, encoding }, context) {
    const path = toBrickPath(name);
    if (!WRITABLE.test(path))
      throw invalidArgument(
        `${quote(name)} does not end in .txt, .csv, .rtf, .rdf, .rsf or .rgf. Only the person uploads a program.`,
      );
    const data = bytesOfContent(content, encoding);
    await write(context, path, data, overwrite);
    return { ok: true, name: shownPath(path), size_bytes: data.length };
  },

  async ev3_upload_file({ name, base64, overwrite }, context) {
    await write(context, toBrickPath(name), Buffer.from(base64, 'base64'), overwrite);
    return {};
  },

  async ev3_delete_file({ name }, context) {
    const path = toBrickPath(name).replace(/\/$/, '');
    if (shownPath(path) === '') throw invalidArgument('name is blank. Give a file, or a folder that is empty.');
    const { files, transfer } = await openFiles(context);
    if (await files.delete(path, transfer)) return { ok: true, name: shownPath(path) };
    if (await files.list(path, transfer))
      throw new RobotError('BRICK_ERROR', `The folder ${shownPath(path)} is not empty. Delete its files first.`);
    if (!(await files.read(path, 0, transfer))) throw notFound(path);
    throw new RobotError('BRICK_ERROR', `The EV3 would not delete ${shownPath(path)}, which is read-only.`);
  },

  async ev3_start_program({ name }, context) {
    const { route, memory } = await clearForMotion(context, () => context.body());
    assertNoLimitIsLost(context, memory.value.joints?.find(hasLimits)?.name);
    const { session, robot } = route;
    return robot.leases.hold(context.call, EV3_MOTOR_PORTS, false, async (lease) => {
      const [path, start] = await findFile(context, name, '.rbf');
      if (start.toString('latin1') !== SIGNATURE)
        throw new RobotError('PROGRAM_NOT_STARTED', `${shownPath(path)} is not an EV3 program. Upload it again.`);
      const extras = await session.extras();
      await session.motors('motion');
      if (session.isProgramRunning) throw programRunning();
      if (!lease.ending) await extras.startProgram(path);
      const program = shownPath(path);
      if (lease.ending) return { ok: false, reason: 'stopped', note: lease.ending.note, program, state: 'stopped' };
      return { ok: true, program, state: session.isProgramRunning ? 'running' : 'finished' };
    });
  },
};
