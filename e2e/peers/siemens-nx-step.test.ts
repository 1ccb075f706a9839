// Debian's build of OpenCascade reads our STEP files. It shares our kernel's lineage, so every figure is worked by hand.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Plane } from '#shared/devices/siemens-nx/geometry';
import { at, BRACKET_VOLUME, BUILTIN, nxEnv, Studio } from '../siemens-nx/studio';
import { runToEnd, Sandbox } from '../support/sandbox';

const sandbox = new Sandbox();
let nx: Studio;
beforeAll(async () => void (nx = await Studio.open(sandbox, BUILTIN)));
afterAll(() => sandbox.close());

/** In millimetres, whatever the file's units. */
async function readStep(name: string) {
  const script = `pload MODELING XSDRAW; testreadstep ${name} s; puts [vprops s 1e-9]; puts [checkshape s]; puts [nbshapes s]
    puts "box [bounding s -optimal]"
    foreach edge [explode s E] { mkcurve c $edge; puts [dump c] }`;
  const { code, stdout, stderr } = await runToEnd('occt-draw', ['-b', '-c', script], { cwd: nx.workspace });
  if (code !== 0) throw new Error(`occt-draw failed. Install it and libocct-draw-dev. ${stdout}${stderr}`);
  const circles = [...stdout.matchAll(/Circle\s+Center\s*:([^\n]+)/g)].map(([, centre = '']) =>
    centre.split(',').map(Number),
  );
  return {
    isValid: stdout.includes('This shape seems to be valid'),
    solids: Number(/ SOLID\s*:\s*(\d+)/.exec(stdout)?.[1]),
    volume: Number(/Mass\s*:\s*(\S+)/.exec(stdout)?.[1]),
    box: /^box (.*)/m.exec(stdout)?.[1]?.trim().split(/\s+/).map(Number),
    circles,
  };
}

const BOXES: Record<Plane, number[]> = {
  XY: [0, 0, 0, 20, 10, 12.5],
  XZ: [0, -12.5, 0, 20, 0, 10],
  YZ: [0, 0, 0, 12.5, 20, 10],
};

// Inches and millimetres alternate, because the kernel remembers the last export's units.
test.each(
  (['XY', 'XZ', 'YZ'] as const).flatMap((plane) => (['inch', 'mm'] as const).map((units) => ({ plane, units }))),
)(
  'a block with a hole on $plane in $units is a valid solid of the right volume, in the right place',
  async ({ plane, units }) => {
    const scale = units === 'inch' ? 25.4 : 1;
    await nx.newPart(units);
    const sketch_id = await nx.rectangle(plane);
    await nx.call('nx_sketch_circle', { sketch_id, center: at(6, 5), radius: 2 });
    await nx.call('nx_extrude', { sketch_id, distance: 12.5 });
    const { path } = await nx.call('nx_export_step', { path: 'block.step' });
    expect(readFileSync(path, 'utf8').includes("'INCH'")).toBe(units === 'inch');
    const { volume, ...read } = await readStep('block.step');
    const box = BOXES[plane].map((value) => expect.closeTo(value * scale, 2));
    expect(read).toMatchObject({ isValid: true, solids: 1, box });
    expect(Math.abs(volume / ((200 - 4 * Math.PI) * 12.5 * scale ** 3) - 1)).toBeLessThan(0.001);
  },
);

test('nx bracket makes a valid solid with holes at the 8 mm pitch', async () => {
  expect(await sandbox.cli(['nx', 'bracket', '--backend', 'builtin'], nxEnv(sandbox))).toMatchObject({ code: 0 });
  const { volume, circles, ...read } = await readStep('bracket.step');
  expect(read).toMatchObject({ isValid: true, solids: 1 });
  expect(Math.abs(volume / BRACKET_VOLUME - 1)).toBeLessThan(0.001);
  const centres = circles.filter(([, , z]) => z === 0).map(([x, y]) => `${x} ${y}`);
  expect(new Set(centres)).toEqual(new Set(['0 0', '8 0', '16 0', '24 0', '32 0', '0 8', '0 16']));
});
