// Replays a part's steps. Shapes are shared between states, and replicad's moves consume theirs, so those get clones.
import * as cad from 'replicad';
import { nxError } from '#shared/devices/siemens-nx/errors';
import { DIRECTIONS, MM_PER, times } from '#shared/devices/siemens-nx/geometry';
import { messageOf, RobotError } from '#shared/errors';
import { LIMITS, type Model, type Sketch, type Step, type StepOf } from '../model';
import { extrude, revolve, sweep } from './sketch-solids';

type Operation = StepOf<'boolean'>['operation'];
type Shaping = StepOf<'extrude' | 'revolve' | 'sweep' | 'hole'>;

export interface Body {
  shape: cad.Shape3D;
  /** In cubic millimetres. */
  volume: number;
}

export interface State {
  bodies: Map<string, Body>;
  sketches: Map<string, Sketch>;
  /** What each step added or took away, for patterns. */
  shapings: Map<string, { shapes: cad.Shape3D[]; into: Shaping['into'] }>;
}

const SAME_VOLUME = 1e-10;
const ORIGIN: cad.Point = [0, 0, 0];

const failed = (problem: string, advice: string): RobotError => nxError('NX_OPERATION_FAILED', problem, advice);

/** A crash inside the WebAssembly, as against an exception that it threw. */
export const isTrap = (error: unknown): boolean => error instanceof Error && error.name === 'RuntimeError';

/** The kernel's own exceptions carry no message. */
export function describeFault(error: unknown): string {
  if (error instanceof Error) return messageOf(error);
  const { getExceptionMessage } = cad.getOC();
  return getExceptionMessage(error as Parameters<typeof getExceptionMessage>[0])
    .filter(Boolean)
    .join(': ');
}

export function need<Value>(known: Map<string, Value>, name: string): Value {
  const value = known.get(name);
  if (value) return value;
  throw failed(`${name} is needed, but would not exist.`, 'Delete the features that use it first.');
}

function checked(shape: cad.Shape3D): Body {
  const volume = cad.measureVolume(shape);
  if (shape.solids.length === 0) throw new Error('no solid is left');
  const analyzer = new (cad.getOC().BRepCheck_Analyzer)(shape.wrapped, true, false, false);
  const isValid = analyzer.IsValid();
  analyzer.delete();
  if (!isValid || volume <= 0) throw new Error('the solid would not be valid');
  return { shape, volume };
}

function addBodies({ bodies }: State, { number }: Step, shapes: cad.Shape3D[]): void {
  if (bodies.size + shapes.length > LIMITS.bodies)
    throw failed(`A part can have at most ${LIMITS.bodies} bodies.`, 'Unite some, or use several parts.');
  let count = 0;
  const name = (): string => (count === 0 ? `BODY_${number}` : `BODY_${number}_${count + 1}`);
  for (const shape of shapes) {
    while (bodies.has(name())) count++;
    bodies.set(name(), checked(shape));
  }
}

function combine({ bodies }: State, name: string, operation: Operation, tools: cad.Shape3D[]): void {
  const before = need(bodies, name);
  const shape = tools.reduce((target, tool) => {
    if (operation === 'intersect') return target.intersect(tool);
    const result = operation === 'unite' ? target.fuse(tool) : target.cut(tool);
    const hasMissed =
      operation === 'unite'
        ? result.solids.length >= target.solids.length + tool.solids.length
        : cad.measureVolume(result) > cad.measureVolume(target) * (1 - SAME_VOLUME);
    if (hasMissed) throw new Error(`a shape lies completely outside ${name}`);
    return result;
  }, before.shape);
  bodies.set(name, checked(shape));
}

function place(state: State, step: Step, into: Shaping['into'], shapes: cad.Shape3D[]): void {
  if (!into) return addBodies(state, step, shapes);
  // One after another, the regions of a sketch would intersect to nothing.
  const tools = into.operation === 'intersect' ? [compoundOf(shapes)] : shapes;
  combine(state, into.body, into.operation, tools);
}

export const compoundOf = (shapes: cad.Shape3D[]): cad.Shape3D =>
  cad.makeCompound(shapes.map((shape) => shape.clone())).asShape3D();

function shapesOf(step: Shaping, { sketches }: State, scale: number): cad.Shape3D[] {
  if (step.type === 'hole') {
    const { diameter, depth, start, direction } = step;
    return [cad.makeCylinder((diameter * scale) / 2, depth * scale, times(start, scale), DIRECTIONS[direction])];
  }
  const sketch = need(sketches, step.sketch);
  if (step.type === 'sweep') return sweep(sketch, need(sketches, step.guide), scale);
  return step.type === 'extrude' ? extrude(step, sketch, scale) : revolve(step, sketch, scale);
}

function finishEdges(step: StepOf<'blend' | 'chamfer'>, { bodies }: State, scale: number): void {
  const { shape } = need(bodies, step.body);
  const { edges } = shape;
  if (edges.length !== step.edge_count)
    throw failed(`${step.name} would lose track of its edges.`, 'Delete it first, and add it again afterwards.');
  const chosen = edges.filter((_, index) => step.edges.includes(index));
  const size = (step.type === 'blend' ? step.radius : step.offset) * scale;
  const sizeOf = (edge: cad.Edge): number | null => (chosen.some((other) => other.isSame(edge)) ? size : null);
  try {
    bodies.set(step.body, checked(step.type === 'blend' ? shape.fillet(sizeOf) : shape.chamfer(sizeOf)));
  } catch (error) {
    if (isTrap(error)) throw error;
    const advice = `Try a smaller ${step.type === 'blend' ? 'radius' : 'offset'}, on edges where faces meet at an angle.`;
    throw failed(`${step.name} cannot be made: it does not fit on those edges.`, advice);
  }
}

function repeat(step: StepOf<'pattern'>, state: State, scale: number): void {
  const direction = DIRECTIONS[step.direction];
  if (step.pattern_type === 'circular' && step.spacing * (step.count - 1) >= 360)
    throw nxError('NX_INVALID_PARAMS', 'The copies would go more than once around.', 'Lower count or spacing.');
  const copy = (shape: cad.Shape3D, amount: number): cad.Shape3D =>
    step.pattern_type === 'linear'
      ? shape.clone().translate(times(direction, amount * scale))
      : shape.clone().rotate(amount, ORIGIN, direction);
  for (const { shapes, into } of step.features.map((name) => need(state.shapings, name))) {
    const amounts = Array.from({ length: step.count - 1 }, (_, index) => (index + 1) * step.spacing);
    const copies = amounts.flatMap((amount) => shapes.map((shape) => copy(shape, amount)));
    place(state, step, into, copies);
  }
}

function positioned({ brep, turns, origin }: StepOf<'component'>, scale: number): cad.Shape3D {
  let shape = cad.deserializeShape(brep).asShape3D();
  for (const { axis, degrees } of turns) shape = shape.rotate(degrees, ORIGIN, axis);
  return shape.translate(times(origin, scale));
}

function apply(step: Step, state: State, scale: number): void {
  switch (step.type) {
    case 'sketch':
      return void state.sketches.set(step.name, step);
    case 'blend':
    case 'chamfer':
      return finishEdges(step, state, scale);
    case 'pattern':
      return repeat(step, state, scale);
    case 'boolean': {
      const tools = step.tools.map((name) => need(state.bodies, name).shape);
      for (const name of step.tools) state.bodies.delete(name);
      return combine(state, step.body, step.operation, tools);
    }
    case 'mirror':
      return addBodies(state, step, [need(state.bodies, step.body).shape.clone().mirror(step.plane, ORIGIN)]);
    case 'import':
      return addBodies(state, step, cad.deserializeShape(step.brep).solids);
    case 'component':
      return addBodies(state, step, [positioned(step, scale)]);
    default: {
      const shapes = shapesOf(step, state, scale);
      state.shapings.set(step.name, { shapes, into: step.into });
      return place(state, step, step.into, shapes);
    }
  }
}

/** The state after each step of the last part, so that a new step costs only itself. */
const history: { key: string; state: State }[] = [];

export function build({ units, steps }: Model): State {
  let state: State = { bodies: new Map(), sketches: new Map(), shapings: new Map() };
  for (const [index, step] of steps.entries()) {
    const key = JSON.stringify([units, step]);
    const known = history[index];
    if (known?.key === key) {
      state = known.state;
      continue;
    }
    history.length = index;
    state = { bodies: new Map(state.bodies), sketches: new Map(state.sketches), shapings: new Map(state.shapings) };
    try {
      apply(step, state, MM_PER[units]);
    } catch (error) {
      if (error instanceof RobotError || isTrap(error)) throw error;
      throw failed(`${step.name} cannot be made: ${describeFault(error)}.`, 'Check its sizes and its position.');
    }
    history.push({ key, state });
  }
  return state;
}
