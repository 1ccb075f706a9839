import { nxError, toNxFailure } from '#shared/devices/siemens-nx/errors';
import { FRAMES } from '#shared/devices/siemens-nx/geometry';
import type { Ref } from '#shared/devices/siemens-nx/tools/fields';
import { RobotError } from '#shared/errors';
import { gap, JOINING } from '../kernel/curves';
import { isSketchUsed, LIMITS, type Curve } from '../model';
import { nextStep, stepNamed, withStep, type Context, type Handlers, type Result } from './context';
import { curveNames } from './part';

/** Drawing in a sketch that a solid was made of changes that solid. */
async function draw({ session: { work }, ask }: Context, name: string, curves: Curve[]): Promise<Ref[]> {
  const before = stepNamed(work, name, 'sketch');
  const sketch = { ...before, curves: [...before.curves, ...curves] };
  if (sketch.curves.length > LIMITS.curves)
    throw nxError('NX_OPERATION_FAILED', `A sketch can have at most ${LIMITS.curves} curves.`, 'Start another.');
  const model = { ...work.model, steps: withStep(work, sketch) };
  const refuse = (error: unknown): never => {
    const { code, message } = toNxFailure(error);
    if (!(error instanceof RobotError) || code !== 'NX_OPERATION_FAILED') throw error;
    const advice = `Nothing was drawn. A solid is made of ${name}, so it must stay valid after every call. Use a new sketch, or undo that solid first.`;
    throw nxError(code, message, advice);
  };
  work.commit({
    model,
    bodies: isSketchUsed(model, name) ? await ask('bodies', model).catch(refuse) : work.now.bodies,
    editing: name,
  });
  return curveNames(sketch)
    .slice(-curves.length)
    .map((curve) => work.ref('curve', curve));
}

async function drawOne(context: Context, name: string, curve: Curve): Promise<Result<'nx_sketch_line'>> {
  const [object] = (await draw(context, name, [curve])) as [Ref];
  return { message: `Added ${object.name}.`, object, ...context.session.work.measures };
}

export const sketchHandlers = {
  nx_create_sketch({ plane, name }, { session: { work } }) {
    const sketch = { ...nextStep(work, 'sketch', name), plane, curves: [] };
    work.commit({ ...work.now, model: { ...work.model, steps: [...work.model.steps, sketch] }, editing: sketch.name });
    const object = work.ref('sketch', sketch.name);
    return { message: `Created ${sketch.name} on ${plane}.`, object, frame: FRAMES[plane], ...work.measures };
  },

  nx_sketch_line({ sketch_id, start, end }, context) {
    if (gap(start, end) < 2 * JOINING)
      throw nxError(
        'NX_INVALID_ARGUMENT',
        'start and end are the same point.',
        `Give points at least ${2 * JOINING} apart.`,
      );
    return drawOne(context, context.session.nameOfId(sketch_id, 'sketch'), { type: 'line', start, end });
  },

  async nx_sketch_rectangle({ sketch_id, corner1: a, corner2: b }, context) {
    if (Math.min(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) < 2 * JOINING)
      throw nxError('NX_INVALID_ARGUMENT', 'The rectangle has no width or no height.', 'Give opposite corners.');
    const corners = [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];
    const lines = corners.map((start, index): Curve => ({ type: 'line', start, end: corners[index + 1] ?? a }));
    const objects = await draw(context, context.session.nameOfId(sketch_id, 'sketch'), lines);
    return { message: 'Added a rectangle.', objects, ...context.session.work.measures };
  },

  nx_sketch_circle: ({ sketch_id, center, radius }, context) =>
    drawOne(context, context.session.nameOfId(sketch_id, 'sketch'), {
      type: 'arc',
      center,
      radius,
      from: 0,
      sweep: 360,
    }),

  nx_sketch_arc({ cx, cy, radius, start_angle: from, end_angle }, context) {
    const { editing } = context.session.work.now;
    if (!editing) throw nxError('NX_NO_ACTIVE_SKETCH', 'No sketch is being edited.', 'Call nx_create_sketch first.');
    const sweep = (end_angle - from + 720) % 360 || (end_angle === from ? 0 : 360);
    if (sweep < 0.01) throw nxError('NX_INVALID_PARAMS', 'The arc has no length.', 'Give two different angles.');
    return drawOne(context, editing, { type: 'arc', center: { x: cx, y: cy }, radius, from, sweep });
  },

  nx_finish_sketch({ sketch_id }, { session }) {
    const name = session.nameOfId(sketch_id, 'sketch');
    const { work } = session;
    work.commit({ ...work.now, editing: work.now.editing === name ? undefined : work.now.editing });
    return { message: `Finished ${name}.`, object: work.ref('sketch', name), ...work.measures };
  },
} satisfies Partial<Handlers>;
