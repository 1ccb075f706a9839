// All that the kernel's thread can be asked. It keeps nothing that matters, so it can be ended at any time.
import * as cad from 'replicad';
import { nxError } from '#shared/devices/siemens-nx/errors';
import { DIRECTIONS, dot, MM_PER, onPlane, times, unit } from '#shared/devices/siemens-nx/geometry';
import type { Axis, Orientation, Vector } from '#shared/devices/siemens-nx/geometry';
import { isSketchUsed, sketchesOf, tidy, type BodyFacts, type Model, type Place } from '../model';
import { build, compoundOf, isTrap, need } from './build';
import { JOINING, pointsAlong } from './curves';
import { drawScene, type Canvas, type Scene, type Segment } from './picture';
import { edgeOf } from './sketch-solids';

/** In millimetres, finer than a printer resolves. A part of many metres gets a share of its size instead. */
const PRINT_TOLERANCE = { least: 0.01, share: 1e-5 };
const READ_BACK_TOLERANCE = 1e-4;
/** On an edge, a point has several faces to choose from. */
const DRILLING_ORDER: Axis[] = ['-Z', 'Z', '-X', 'X', '-Y', 'Y'];

export interface EdgeFacts {
  is_straight: boolean;
  length: number;
  start: Vector;
  end: Vector;
}

const inUnits = ({ units }: Model, point: Vector): Vector =>
  point.map((value) => Number((value / MM_PER[units]).toFixed(6)) + 0) as Vector;

function chunked<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: items.length / size }, (_, index) => items.slice(index * size, (index + 1) * size));
}

function solidsOf(model: Model): { name: string; shape: cad.Shape3D; volume: number }[] {
  const solids = [...build(model).bodies].map(([name, body]) => ({ name, ...body }));
  if (solids.length > 0) return solids;
  throw nxError('NX_OPERATION_FAILED', 'The part has no solid.', 'Extrude a sketch first.');
}

const wholeOf = (model: Model): cad.Shape3D => compoundOf(solidsOf(model).map(({ shape }) => shape));

const sizeOf = ({ boundingBox: { width, height, depth } }: cad.Shape3D): number => Math.hypot(width, height, depth);

/** Only a remark depends on it, so shapes that the kernel cannot intersect count as apart. */
function sharedVolume(a: cad.Shape3D, b: cad.Shape3D): number {
  try {
    return cad.measureVolume(a.intersect(b));
  } catch (error) {
    if (isTrap(error)) throw error;
    return 0;
  }
}

function sceneOf(model: Model): Scene {
  const meshes = [...build(model).bodies.values()].map(({ shape }) => {
    const quality = { tolerance: sizeOf(shape) / 1000, angularTolerance: 0.25 };
    const { vertices, triangles } = shape.mesh(quality);
    const corners = triangles.map((index) => vertices.slice(3 * index, 3 * index + 3));
    return { triangles: chunked(corners, 3), edges: chunked(chunked(shape.meshEdges(quality).lines, 3), 2) };
  });
  const sketches = sketchesOf(model)
    .filter(({ name }) => !isSketchUsed(model, name))
    .flatMap(({ plane, curves }) =>
      curves.flatMap((curve) => {
        const points = pointsAlong(curve).map((point) => times(onPlane(plane, point), MM_PER[model.units]));
        return points.slice(1).map((end, index): Segment => [points[index] ?? end, end]);
      }),
    );
  return {
    triangles: meshes.flatMap(({ triangles }) => triangles) as Scene['triangles'],
    edges: meshes.flatMap(({ edges }) => edges) as Segment[],
    sketches,
  };
}

function shapeAt(model: Model, place: Place): cad.AnyShape | undefined {
  const { bodies, sketches } = build(model);
  if ('body' in place) {
    const { shape } = need(bodies, place.body);
    return place.edge === undefined ? shape : shape.edges[place.edge];
  }
  const { curves, plane } = need(sketches, place.sketch);
  const curve = curves[place.curve];
  return curve && edgeOf(curve, plane, MM_PER[model.units]);
}

export const TASKS = {
  bodies: (model: Model): BodyFacts[] =>
    [...build(model).bodies].map(([name, { shape, volume }]) => {
      const [min, max] = shape.boundingBox.bounds;
      const bounds = { min: inUnits(model, min), max: inUnits(model, max) };
      return { name, volume: tidy(volume / MM_PER[model.units] ** 3), bounds };
    }),

  /** The first of the `older` bodies that shares space with a body that is not one of them. */
  overlapped(model: Model, older: string[]): string | undefined {
    const solids = solidsOf(model);
    const added = compoundOf(solids.flatMap(({ name, shape }) => (older.includes(name) ? [] : shape)));
    const box = added.boundingBox;
    return solids.find(
      ({ name, shape, volume }) =>
        older.includes(name) &&
        !box.wrapped.IsOut(shape.boundingBox.wrapped) &&
        sharedVolume(shape, added) > volume * 1e-9,
    )?.name;
  },

  edges: (model: Model, body: string): EdgeFacts[] =>
    need(build(model).bodies, body).shape.edges.map((edge) => ({
      is_straight: edge.geomType === 'LINE',
      length: tidy(edge.length / MM_PER[model.units]),
      start: inUnits(model, edge.startPoint.toTuple()),
      end: inUnits(model, edge.endPoint.toTuple()),
    })),

  distance(model: Model, from: Place, to: Place): number {
    const [a, b] = [shapeAt(model, from), shapeAt(model, to)];
    if (!a || !b) throw nxError('NX_NOT_FOUND', 'That body has no such edge.', 'Take a name from nx_list_edges.');
    return tidy(cad.measureDistanceBetween(a, b) / MM_PER[model.units]);
  },

  /** The axis that leads straight into the body from a point on its surface. */
  wayIn(model: Model, body: string, from: Vector): Axis | undefined {
    const [point, near] = [times(from, MM_PER[model.units]), JOINING * MM_PER[model.units]];
    const vertex = cad.makeVertex(point);
    const normals = need(build(model).bodies, body)
      .shape.faces.filter((face) => {
        const [min, max] = face.boundingBox.bounds;
        const isInBox = ([0, 1, 2] as const).every((at) => point[at] > min[at] - near && point[at] < max[at] + near);
        return isInBox && cad.measureDistanceBetween(face, vertex) < near;
      })
      .map((face) => unit(face.normalAt(point).toTuple()));
    return DRILLING_ORDER.find((axis) => normals.some((normal) => dot(normal, DIRECTIONS[axis]) < 1e-6 - 1));
  },

  picture: (model: Model, orientation: Orientation, canvas: Canvas): Uint8Array =>
    drawScene(sceneOf(model), orientation, canvas),

  async step(model: Model): Promise<Uint8Array> {
    const solids = solidsOf(model);
    // The kernel remembers both units, so they are always given.
    const file = cad.exportSTEP(
      solids.map(({ name, shape }) => ({ name, shape, color: '#66cdde' })),
      { unit: model.units === 'mm' ? 'MM' : 'INCH', modelUnit: 'MM' },
    );
    const volume = solids.reduce((sum, solid) => sum + solid.volume, 0);
    const readBack = cad.measureVolume((await cad.importSTEP(file)).asShape3D());
    if (Math.abs(readBack / volume - 1) < READ_BACK_TOLERANCE) return new Uint8Array(await file.arrayBuffer());
    throw new Error(`the STEP file reads back as ${tidy(readBack)} mm³, not ${tidy(volume)}`);
  },

  async stl(model: Model): Promise<Uint8Array> {
    const whole = wholeOf(model);
    const tolerance = Math.max(PRINT_TOLERANCE.least, sizeOf(whole) * PRINT_TOLERANCE.share);
    return new Uint8Array(await whole.blobSTL({ tolerance, angularTolerance: 0.2, binary: true }).arrayBuffer());
  },

  /** How far along `outwards` the furthest flat face lies that faces that way. */
  flatSide(model: Model, brep: string, outwards: Vector): number | undefined {
    const reaches = cad
      .deserializeShape(brep)
      .faces.filter((face) => face.geomType === 'PLANE' && dot(unit(face.normalAt().toTuple()), outwards) > 1 - 1e-9)
      .map((face) => dot(face.center.toTuple(), outwards) / MM_PER[model.units]);
    return reaches.length > 0 ? Math.max(...reaches) : undefined;
  },

  brepOfPart: (model: Model): string => wholeOf(model).serialize(),

  async brepOfStep(bytes: Uint8Array): Promise<string> {
    try {
      // Decoding drops a byte order mark, at which the kernel's reader would stop.
      const { solids } = await cad.importSTEP(new Blob([new TextDecoder().decode(bytes)]));
      if (solids.length === 0) throw new Error('it has none');
      return compoundOf(solids).serialize();
    } catch (error) {
      if (isTrap(error)) throw error;
      throw nxError(
        'NX_OPERATION_FAILED',
        'No solid can be read from the file.',
        'Export it again as STEP, with solids.',
      );
    }
  },
};
