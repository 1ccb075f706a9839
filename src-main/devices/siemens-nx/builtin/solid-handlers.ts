import { nxError } from '#shared/devices/siemens-nx/errors';
import type { Vector } from '#shared/devices/siemens-nx/geometry';
import type { Ref } from '#shared/devices/siemens-nx/tools/fields';
import { quote } from '#shared/errors';
import { TOUCHING } from '../kernel/curves';
import { sketchesOf, type Step, type StepOf } from '../model';
import { readWorkspaceFile } from '../workspace';
import { nextStep, rebuild, stepNamed, withStep, type Context, type Handlers, type Result } from './context';
import type { Part } from './part';
import { placeOf } from './places';

type Into = StepOf<'revolve'>['into'];

export async function append(context: Context, step: Step): Promise<Result<'nx_revolve'> & { bodies: Ref[] }> {
  const { work } = context.session;
  const before = new Set(work.namesOf('body'));
  const outcome = await rebuild(context, [...work.model.steps, step]);
  const bodies = work.namesOf('body').flatMap((name) => (before.has(name) ? [] : work.ref('body', name)));
  return { message: `Added ${step.name}.`, feature: work.ref('feature', step.name), bodies, ...outcome };
}

function intoNewest(part: Part, operation: NonNullable<Into>['operation'] | 'none'): Into {
  if (operation === 'none') return undefined;
  const body = part.namesOf('body').at(-1);
  if (body) return { operation, body };
  throw nxError('NX_INVALID_PARAMS', `The part has no body to ${operation} with.`, 'Use boolean "none".');
}

async function onEdges(
  context: Context,
  names: string[],
): Promise<Pick<StepOf<'blend'>, 'body' | 'edges' | 'edge_count'>> {
  const places = names.map((name) => placeOf(context, name));
  const body = places[0] && 'body' in places[0] ? places[0].body : undefined;
  const edges = places.flatMap((place) => ('body' in place && place.body === body ? (place.edge ?? []) : []));
  if (!body || edges.length < names.length)
    throw nxError('NX_INVALID_PARAMS', 'These are not edges of one body.', 'Take their names from nx_list_edges.');
  const { length } = await context.ask('edges', context.session.work.model, body);
  if (edges.every((index) => index < length)) return { body, edges, edge_count: length };
  throw nxError('NX_NOT_FOUND', `${body} has only ${length} edges.`, 'Take their names from nx_list_edges.');
}

export const solidHandlers = {
  async nx_extrude({ sketch_id, distance, reverse }, context) {
    const sketch = context.session.nameOfId(sketch_id, 'sketch');
    const { work } = context.session;
    const step = { ...nextStep(work, 'extrude'), sketch, distance, reverse };
    const model = { ...work.model, steps: [...work.model.steps, step] };
    const overlapped = await context.ask('overlapped', model, work.namesOf('body'));
    const result = await append(context, step);
    if (overlapped)
      result.message += ` It overlaps ${overlapped}, but neither joins nor cuts it, so volume counts their shared space twice.`;
    return { ...result, body: result.bodies[0] as Ref };
  },

  nx_revolve({ angle, axis, sketch_name, boolean }, context) {
    const { work } = context.session;
    const sketch = sketch_name ? context.session.nameOf(sketch_name, 'sketch') : sketchesOf(work.model).at(-1)?.name;
    if (!sketch) throw nxError('NX_NOT_FOUND', 'The part has no sketch.', 'Call nx_create_sketch first.');
    return append(context, { ...nextStep(work, 'revolve'), sketch, angle, axis, into: intoNewest(work, boolean) });
  },

  nx_sweep(args, context) {
    const { session } = context;
    const sketches = { sketch: session.nameOf(args.section, 'sketch'), guide: session.nameOf(args.guide, 'sketch') };
    const into = intoNewest(session.work, args.boolean);
    return append(context, { ...nextStep(session.work, 'sweep'), ...sketches, into });
  },

  nx_blend: async ({ edges, radius }, context) =>
    append(context, { ...nextStep(context.session.work, 'blend'), ...(await onEdges(context, edges)), radius }),

  nx_chamfer: async ({ edges, offset }, context) =>
    append(context, { ...nextStep(context.session.work, 'chamfer'), ...(await onEdges(context, edges)), offset }),

  async nx_hole({ diameter, depth, x, y, z, direction }, context) {
    const { work } = context.session;
    const start: Vector = [x, y, z];
    const body = work.now.bodies.findLast(({ bounds: { min, max } }) =>
      ([0, 1, 2] as const).every((axis) => start[axis] > min[axis] - TOUCHING && start[axis] < max[axis] + TOUCHING),
    );
    if (!body)
      throw nxError('NX_INVALID_PARAMS', `No body is at (${start.join(', ')}).`, "Start the hole on a body's face.");
    const way = direction ?? (await context.ask('wayIn', work.model, body.name, start));
    if (!way) {
      const problem = `No face of ${body.name} is square to an axis at (${start.join(', ')}).`;
      throw nxError('NX_INVALID_PARAMS', problem, 'Give direction.');
    }
    const into = { operation: 'subtract', body: body.name } as const;
    return append(context, {
      ...nextStep(work, 'hole'),
      diameter,
      depth,
      start,
      direction: way,
      into,
    });
  },

  nx_pattern(args, context) {
    const { session } = context;
    const features = [...new Set(args.features.map((name) => session.nameOf(name, 'feature')))];
    for (const name of features) stepNamed(session.work, name, 'hole', 'extrude', 'revolve', 'sweep');
    return append(context, { ...nextStep(session.work, 'pattern'), ...args, features });
  },

  nx_boolean({ boolean_type: operation, targets }, context) {
    const [body, ...tools] = new Set(targets.map((name) => context.session.nameOf(name, 'body')));
    if (!body || tools.length + 1 < targets.length)
      throw nxError('NX_INVALID_PARAMS', 'targets names a body twice.', 'Give each one once.');
    return append(context, { ...nextStep(context.session.work, 'boolean'), operation, body, tools });
  },

  nx_mirror_body: ({ body, plane }, context) =>
    append(context, { ...nextStep(context.session.work, 'mirror'), body: context.session.nameOf(body, 'body'), plane }),

  async nx_import_geometry({ path }, context) {
    const step = nextStep(context.session.work, 'import');
    return append(context, { ...step, brep: await context.ask('brepOfStep', await readWorkspaceFile(path)) });
  },

  async nx_delete_feature(args, context) {
    const { session } = context;
    const name = session.nameOf(args.name, 'feature');
    const { editing, model } = session.work.now;
    const others = model.steps.filter((step) => step.name !== name);
    const outcome = await rebuild(context, others, editing === name ? undefined : editing);
    session.retireIds(session.work);
    return { message: `Deleted ${name}.`, ...outcome };
  },

  async nx_edit_feature({ name, params }, context) {
    const { session } = context;
    const step = stepNamed(session.work, session.nameOf(name, 'feature'));
    const sizes = Object.entries(step).flatMap(([key, value]) =>
      typeof value === 'number' && key !== 'number' && key !== 'edge_count' ? key : [],
    );
    const given = Object.keys(params);
    if (given.length === 0 || given.some((key) => !sizes.includes(key))) {
      const advice = sizes.length > 0 ? `Give any of: ${sizes.join(', ')}.` : 'It has no sizes.';
      throw nxError('NX_INVALID_PARAMS', `${step.name} cannot take ${quote(params)}.`, advice);
    }
    const outcome = await rebuild(context, withStep(session.work, { ...step, ...params }));
    return { message: `Changed ${step.name}.`, ...outcome };
  },

  nx_undo(_, { session }) {
    const { work } = session;
    const before = work.undos.pop();
    if (!before)
      throw nxError('NX_UNDO_UNAVAILABLE', 'There is nothing to undo.', 'Saving or switching part ends the history.');
    work.now = before;
    session.retireIds(work);
    return { message: 'Undid the last change. List the objects again for their ids.', ...work.measures };
  },
} satisfies Partial<Handlers>;
