// A built-in part is the list of steps that make it. The kernel turns that into solids.
import * as z from 'zod';
import { UNITS, type Bounds } from '#shared/devices/siemens-nx/geometry';
import * as field from '#shared/devices/siemens-nx/tools/fields';

export const LIMITS = { steps: 500, curves: 2000, bodies: 500, turns: 1000 };

const { length, point, axis, coordinate } = field;
const name = z.string().min(1).max(160);
const triple = z.tuple([z.number(), z.number(), z.number()]);

const curveSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('line'), start: point, end: point }),
  /** Counterclockwise, in degrees. A circle sweeps 360. */
  z.object({ type: z.literal('arc'), center: point, radius: length, from: field.degrees, sweep: field.turn }),
]);

/** `number` is never shared within a part, and names the step's bodies. */
const numbered = { name, number: z.int().min(1) };
const combined = { ...numbered, into: z.object({ operation: field.operation, body: name }).optional() };
/** By their place among the body's edges, which means something only while it has `edge_count` of them. */
const onEdges = { ...numbered, body: name, edges: z.array(z.int().min(0)).min(1), edge_count: z.int() };

export const stepSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('sketch'),
    ...numbered,
    plane: field.plane,
    curves: z.array(curveSchema).max(LIMITS.curves),
  }),
  z.object({ type: z.literal('extrude'), ...combined, sketch: name, distance: length, reverse: z.boolean() }),
  z.object({ type: z.literal('revolve'), ...combined, sketch: name, angle: field.turn, axis }),
  z.object({ type: z.literal('sweep'), ...combined, sketch: name, guide: name }),
  z.object({
    type: z.literal('hole'),
    ...combined,
    diameter: length,
    depth: length,
    start: z.tuple([coordinate, coordinate, coordinate]),
    direction: axis,
  }),
  z.object({ type: z.literal('blend'), ...onEdges, radius: length }),
  z.object({ type: z.literal('chamfer'), ...onEdges, offset: length }),
  z.object({
    type: z.literal('pattern'),
    ...numbered,
    features: z.array(name).min(1),
    pattern_type: field.patternType,
    count: field.copies,
    spacing: length,
    direction: axis,
  }),
  z.object({ type: z.literal('boolean'), ...numbered, operation: field.operation, body: name, tools: z.array(name) }),
  z.object({ type: z.literal('mirror'), ...numbered, body: name, plane: field.plane }),
  /** `brep` is OpenCascade's text form of solids, in millimetres. */
  z.object({ type: z.literal('import'), ...numbered, brep: z.string() }),
  z.object({
    type: z.literal('component'),
    ...numbered,
    brep: z.string(),
    part_path: z.string(),
    /** About its own origin, in order. */
    turns: z.array(z.object({ axis: triple, degrees: z.number() })).max(LIMITS.turns),
    origin: triple,
  }),
]);

export const modelSchema = z.object({ units: z.enum(UNITS), steps: z.array(stepSchema).max(LIMITS.steps) });

export type Curve = z.output<typeof curveSchema>;
export type Step = z.output<typeof stepSchema>;
export type StepOf<Type extends Step['type']> = Extract<Step, { type: Type }>;
export type Sketch = StepOf<'sketch'>;
export type Model = z.output<typeof modelSchema>;

/** In the part's units. */
export interface BodyFacts {
  name: string;
  volume: number;
  bounds: Bounds;
}

export type Place = { body: string; edge?: number } | { sketch: string; curve: number };

export const sketchesOf = ({ steps }: Model): Sketch[] => steps.filter((step) => step.type === 'sketch');

export const isSketchUsed = ({ steps }: Model, sketch: string): boolean =>
  steps.some((step) => ('sketch' in step && step.sketch === sketch) || ('guide' in step && step.guide === sketch));

/** Drops the noise of floating point. */
export const tidy = (value: number): number => Number(Number(value.toPrecision(10)).toFixed(12)) + 0;
