// Experimental tools that change a part. They take an object's name or its id.
import * as z from 'zod';
import { defineTool } from '../../../tools/definition';
import { axis, changed, combination, coordinate, copies, degrees, length, modelled, name, names } from './fields';
import { operation, path, patternType, pictured, plane, ref, turn } from './fields';

const solid = { effect: 'act', imageField: 'image', output: modelled } as const;
const edited = { effect: 'destroy', imageField: 'image', output: { ...changed, ...pictured } } as const;
const boolean = combination.default('none').describe('How to combine it with the newest body.');
const edges = names.describe('Of one body, from nx_list_edges.');
const shift = coordinate.default(0);
const rotation = degrees.default(0);

export const modellingTools = {
  nx_import_geometry: defineTool({
    ...edited,
    title: 'Import STEP',
    description: "Adds a STEP file's solids to the work part.",
    effect: 'act',
    input: { path: path('.step or .stp') },
    output: { ...edited.output, bodies: z.array(ref) },
  }),
  nx_sketch_arc: defineTool({
    title: 'Draw an arc',
    description: 'Adds an arc to the unfinished sketch, counterclockwise from start_angle to end_angle, in degrees.',
    effect: 'act',
    input: { cx: coordinate, cy: coordinate, radius: length, start_angle: degrees, end_angle: degrees },
    output: { ...changed, object: ref },
  }),
  nx_sketch_constraint: defineTool({
    title: 'Constrain curves',
    description:
      "Constrains curves of the unfinished sketch. horizontal, vertical, fix and dimension take one curve, and the others two. coincident and midpoint put the first curve's end on the start or the middle of the second.",
    effect: 'act',
    input: {
      constraint_type: z.enum([
        'horizontal',
        'vertical',
        'fix',
        'parallel',
        'perpendicular',
        'tangent',
        'equal_length',
        'coincident',
        'midpoint',
        'concentric',
        'dimension',
      ]),
      targets: z.array(name).min(1).max(2),
      value: length.optional().describe("For dimension: a line's length, or an arc's radius."),
    },
    output: changed,
  }),
  nx_revolve: defineTool({
    ...solid,
    title: 'Revolve',
    description: "Turns a sketch about an axis through the origin, which must lie in the sketch's plane.",
    input: {
      angle: turn.default(360),
      axis: axis.default('Z'),
      sketch_name: name.optional().describe('By default the newest sketch.'),
      boolean,
    },
  }),
  nx_sweep: defineTool({
    ...solid,
    title: 'Sweep',
    description: 'Moves a closed sketch along the curves of another, which should start on its plane.',
    input: { section: name.describe('A sketch.'), guide: name.describe('A sketch.'), boolean },
  }),
  nx_blend: defineTool({ ...solid, title: 'Blend', description: 'Rounds edges.', input: { edges, radius: length } }),
  nx_chamfer: defineTool({
    ...solid,
    title: 'Chamfer',
    description: 'Bevels edges.',
    input: { edges, offset: length },
  }),
  nx_hole: defineTool({
    ...solid,
    title: 'Drill a hole',
    description: 'Drills a flat-bottomed hole from a point, into the newest body whose bounds hold that point.',
    input: {
      diameter: length,
      depth: length,
      x: coordinate,
      y: coordinate,
      z: coordinate,
      direction: axis
        .optional()
        .describe(
          "By default straight into the face at the point. In Siemens NX that must be one of the body's outermost sides.",
        ),
    },
  }),
  nx_pattern: defineTool({
    ...solid,
    title: 'Pattern',
    description: 'Repeats holes, extrudes, revolves or sweeps along an axis, or around one through the origin.',
    input: {
      features: names,
      pattern_type: patternType,
      count: copies.describe('With the original.'),
      spacing: length.describe('A length, or degrees for a circular pattern.'),
      direction: axis,
    },
  }),
  nx_boolean: defineTool({
    ...solid,
    title: 'Combine bodies',
    description: 'Combines the first body with the others, which are used up.',
    input: { boolean_type: operation, targets: z.array(name).min(2).max(100) },
  }),
  nx_delete_feature: defineTool({
    ...edited,
    title: 'Delete a feature',
    description: 'Deletes a feature that no other depends on. All ids of the part become stale.',
    input: { name },
  }),
  nx_edit_feature: defineTool({
    ...edited,
    title: 'Edit a feature',
    description: "Changes a feature's sizes, and rebuilds the part.",
    input: {
      name,
      params: z
        .strictObject({
          distance: length,
          angle: turn,
          diameter: length,
          depth: length,
          radius: length,
          offset: length,
          count: copies,
          spacing: length,
        })
        .partial()
        .describe('Named as in the tool that made the feature.'),
    },
  }),
  nx_mirror_body: defineTool({
    ...solid,
    title: 'Mirror a body',
    description: 'Adds the mirror image of a body, in a plane through the origin.',
    input: { body: name, plane },
  }),
  nx_add_component: defineTool({
    ...edited,
    title: 'Add a component',
    description: 'Places a saved part at the origin of the work part. The built-in backend takes a copy of its solids.',
    effect: 'act',
    input: { part_path: path('.prt'), name: name.optional() },
    output: { ...edited.output, component: z.string() },
  }),
  nx_mate_component: defineTool({
    ...edited,
    title: 'Mate a component',
    description:
      "Moves a component so that one of its flat sides faces (touch) or lies flush with (align) another component's, or only points the same way (orient). The built-in backend places it once, and keeps no constraint.",
    effect: 'act',
    input: {
      component: name,
      mate_type: z.enum(['touch', 'align', 'orient']),
      references: z
        .array(name)
        .min(3)
        .max(3)
        .describe(
          "Its side, the other component, and that one's side. A side is top, bottom, left, right, front or back, in the component's own axes.",
        ),
      offset: shift.describe('The gap between the two sides.'),
    },
  }),
  nx_reposition_component: defineTool({
    ...edited,
    title: 'Move a component',
    description: 'Turns a component about its own origin, around X, then Y, then Z in degrees, and then shifts it.',
    effect: 'act',
    input: { component: name, dx: shift, dy: shift, dz: shift, rx: rotation, ry: rotation, rz: rotation },
  }),
};
