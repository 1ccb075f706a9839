// Solids from sketches. The kernel always works in millimetres, so `scale` is millimetres per unit of the part.
import * as cad from 'replicad';
import { nxError } from '#shared/devices/siemens-nx/errors';
import { cross, DIRECTIONS, dot, FRAMES, onPlane, times } from '#shared/devices/siemens-nx/geometry';
import type { Plane, Point, Vector } from '#shared/devices/siemens-nx/geometry';
import type { Curve, Sketch, StepOf } from '../model';
import { isCircle, pointOn, pointsAlong, TOUCHING } from './curves';
import { backwards, pathOf, regionsOf, type Chain, type Region } from './profile';

export function edgeOf(
  curve: Curve,
  plane: Plane,
  scale: number,
  [start, end]: [Point, Point] = [pointOn(curve, 0), pointOn(curve, 1)],
): cad.Edge {
  const place = (point: Point): Vector => times(onPlane(plane, point), scale);
  if (curve.type === 'line') return cad.makeLine(place(start), place(end));
  if (isCircle(curve)) return cad.makeCircle(curve.radius * scale, place(curve.center), FRAMES[plane].normal);
  return cad.makeThreePointArc(place(start), place(pointOn(curve, 0.5)), place(end));
}

const wireOf = (chain: Chain, plane: Plane, scale: number): cad.Wire =>
  cad.assembleWire(chain.map(({ curve, start, end }) => edgeOf(curve, plane, scale, [start, end])));

function faceOf({ outline, holes }: Region, plane: Plane, scale: number): cad.Face {
  const face = cad.makeFace(wireOf(outline, plane, scale));
  if (holes.length === 0) return face;
  return cad.addHolesInFace(
    face,
    holes.map((hole) => wireOf(hole, plane, scale)),
  );
}

export function extrude({ distance, reverse }: StepOf<'extrude'>, sketch: Sketch, scale: number): cad.Shape3D[] {
  const travel = new cad.Vector(times(FRAMES[sketch.plane].normal, (reverse ? -distance : distance) * scale));
  return regionsOf(sketch).map((region) => cad.basicFaceExtrusion(faceOf(region, sketch.plane, scale), travel));
}

export function revolve({ axis, angle }: StepOf<'revolve'>, sketch: Sketch, scale: number): cad.Shape3D[] {
  const { plane, curves, name } = sketch;
  if (dot(DIRECTIONS[axis], FRAMES[plane].normal) !== 0) {
    const advice = `Use the axis ${plane[0]} or ${plane[1]}.`;
    throw nxError('NX_INVALID_PARAMS', `The axis ${axis} does not lie in the plane of ${name}.`, advice);
  }
  const outwards = cross(DIRECTIONS[axis], FRAMES[plane].normal);
  const reaches = curves.flatMap(pointsAlong).map((point) => dot(onPlane(plane, point), outwards));
  if (reaches.some((reach) => reach > TOUCHING) && reaches.some((reach) => reach < -TOUCHING))
    throw nxError('NX_OPERATION_FAILED', `The sketch ${name} crosses the axis ${axis}.`, 'Draw it on one side.');
  return regionsOf(sketch).map((region) =>
    cad.revolution(faceOf(region, plane, scale), [0, 0, 0], DIRECTIONS[axis], angle),
  );
}

export function sweep(section: Sketch, guide: Sketch, scale: number): cad.Shape3D[] {
  if (section.plane === guide.plane) {
    const problem = `${section.name} and ${guide.name} lie in the same plane.`;
    throw nxError('NX_INVALID_PARAMS', problem, 'Draw the guide on a plane that crosses the section.');
  }
  const path = pathOf(guide);
  const offPlane = ([first]: Chain): number =>
    first ? Math.abs(dot(onPlane(guide.plane, first.start), FRAMES[section.plane].normal)) : 0;
  const spine = wireOf(offPlane(path) <= offPlane(backwards(path)) ? path : backwards(path), guide.plane, scale);
  const along = (chain: Chain): cad.Shape3D => cad.genericSweep(wireOf(chain, section.plane, scale), spine, {});
  return regionsOf(section).map(({ outline, holes }) =>
    holes.reduce((solid, hole) => solid.cut(along(hole)), along(outline)),
  );
}
