// The acceptance loop. It judges by what comes out, since an export can succeed and yet be empty.
import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import type { CallNx } from '#shared/devices/siemens-nx/bracket';
import { toNxFailure, nxError } from '#shared/devices/siemens-nx/errors';
import { PLANES, type Plane } from '#shared/devices/siemens-nx/geometry';

const BLOCK = { corner: { x: 20, y: 10 }, height: 12.5, volume: 2500 };
const BOUNDS: Record<Plane, { min: number[]; max: number[] }> = {
  XY: { min: [0, 0, 0], max: [20, 10, 12.5] },
  XZ: { min: [0, -12.5, 0], max: [20, 0, 10] },
  YZ: { min: [0, 0, 0], max: [12.5, 20, 10] },
};

function demand(isTrue: boolean, problem: string): void {
  if (!isTrue) throw nxError('NX_OPERATION_FAILED', `${problem}.`);
}

async function extrudeBlock(call: CallNx, sketch_id: string, plane: Plane): Promise<Record<string, string>> {
  const { feature, body, volume = NaN, bounds } = await call('nx_extrude', { sketch_id, distance: BLOCK.height });
  const rounded = (point: number[] = []): number[] => point.map((value) => Number(value.toFixed(2)) + 0);
  demand(Math.abs(volume / BLOCK.volume - 1) < 0.001, `The block measures ${volume} mm³, not ${BLOCK.volume}`);
  demand(
    isDeepStrictEqual({ min: rounded(bounds?.min), max: rounded(bounds?.max) }, BOUNDS[plane]),
    `The block on ${plane} lies at ${JSON.stringify(bounds)}, not at ${JSON.stringify(BOUNDS[plane])}`,
  );
  return { feature_id: feature.id, body_id: body.id };
}

async function exercise(call: CallNx, name: string, plane: Plane): Promise<Record<string, string>> {
  const bodies = async (): Promise<number> => (await call('nx_list_bodies', {})).objects.length;
  const sketch = (await call('nx_create_sketch', { plane, name: 'PROFILE' })).object;
  await call('nx_sketch_rectangle', { sketch_id: sketch.id, corner1: { x: 0, y: 0 }, corner2: BLOCK.corner });
  await call('nx_finish_sketch', { sketch_id: sketch.id });
  await extrudeBlock(call, sketch.id, plane);
  demand((await bodies()) === 1, 'The extrude did not add exactly one body');
  await call('nx_fit_view', {});
  await call('nx_undo', {});
  demand((await bodies()) === 0, 'Undo did not take the body away');
  const again = (await call('nx_list_sketches', {})).objects.find((found) => found.name === sketch.name);
  const ids = await extrudeBlock(call, again?.id ?? sketch.id, plane);
  const { path } = await call('nx_export_step', { path: `${name}.stp` });
  demand((await readFile(path)).includes('MANIFOLD_SOLID_BREP'), `${path} has no solid`);
  await call('nx_close_part', { save: true });
  await call('nx_open_part', { path: `${name}.prt` });
  demand((await bodies()) === 1, 'The saved part did not keep its body');
  return ids;
}

/** Prints a report, and gives whether every run passed. The runs take the three planes in turn. */
export async function smoke(call: CallNx, iterations: number, prefix: string): Promise<boolean> {
  const runs: object[] = [];
  try {
    for (let iteration = 1; iteration <= iterations; iteration++) {
      const name = `${prefix}/run-${String(iteration).padStart(2, '0')}`;
      const plane = PLANES[(iteration - 1) % PLANES.length] ?? 'XY';
      const { backend, nx_version } = await call('nx_status', {});
      await call('nx_create_part', { path: `${name}.prt`, units: 'mm' }).catch((error: unknown) => {
        const { code, message } = toNxFailure(error);
        throw code === 'NX_OPERATION_FAILED'
          ? nxError(code, message, 'If an earlier run made it, give a new --run-prefix.')
          : error;
      });
      const close = (): Promise<unknown> => call('nx_close_part', { save: false });
      const ids = await exercise(call, name, plane).catch(async (error: unknown) => {
        // Only this run's part is given up, never one that somebody else has opened since.
        const { active_part } = await call('nx_status', {}).catch(() => ({ active_part: null }));
        if (active_part && name.endsWith(active_part.name.replace(/\.prt$/, ''))) await close().catch(() => {});
        throw error;
      });
      await close();
      runs.push({ iteration, backend, nx_version, plane, ...ids });
    }
    console.log(JSON.stringify({ status: 'passed', runs }, null, 2));
    return true;
  } catch (error) {
    const failure = toNxFailure(error);
    console.log(JSON.stringify({ status: 'failed', runs, error: failure }, null, 2));
    console.error(`Run ${runs.length + 1} failed. ${failure.code}: ${failure.message} ${failure.suggestion ?? ''}`);
    return false;
  }
}
