// Draws one move against the baseline, from the emulated brick's true shaft angle.
import { writeFileSync } from 'node:fs';
import { measure, STRATEGIES } from '../e2e/firmware-brick/baseline.mjs';
import { boot } from '../e2e/firmware-brick/index.mjs';
import { firmwarePeer } from '../e2e/support/firmware-peer';
import { measureMove } from '../e2e/support/moves';
import { createRig, ROBOT_LOAD } from '../e2e/support/rig';
import { root } from './aliases';

type Track = [ms: number, degrees: number][];

const MOVE = { degrees: 90, power: 75, load: ROBOT_LOAD };
const SPAN = { ms: 900, degrees: 135 };
const x = (ms: number): string => (56 + (ms / SPAN.ms) * 640).toFixed(1);
const y = (degrees: number): string => (300 - (degrees / SPAN.degrees) * 250).toFixed(1);

/** `measure` keeps its own track to itself, so the brick's clock is tapped. */
async function baselineTrack(): Promise<Track> {
  const brick = await boot();
  const track: Track = [];
  measure(
    brick,
    (link, degrees, power) => {
      const start = brick.now;
      const timer = brick.clock.timer(() => {
        track.push([brick.now - start, brick.motors[0]?.degrees ?? NaN]);
        timer.after(48_055);
      });
      timer.after(0);
      STRATEGIES['poll-and-brake']?.(link, degrees, power);
    },
    MOVE,
  );
  return track;
}

function curve(track: Track, color: string): string {
  const points = track
    .filter(([ms], index) => ms <= SPAN.ms && index % 4 === 0)
    .map(([ms, degrees]) => `${x(ms)},${y(degrees)}`);
  return `<path fill="none" stroke="${color}" stroke-width="2.5" d="M${points.join(' ')}"/>`;
}

const ours = (await measureMove(await createRig(firmwarePeer), MOVE)).track;
const grid = [0, 30, 60, 90, 120].map(
  (degrees) =>
    `<path d="M${x(0)} ${y(degrees)}H${x(SPAN.ms)}" stroke="${degrees === MOVE.degrees ? '#495057' : '#dee2e6'}"/><text x="48" y="${y(degrees - 2)}" text-anchor="end">${degrees}°</text>`,
);
const times = [0, 200, 400, 600, 800].map((ms) => `<text x="${x(ms)}" y="320" text-anchor="middle">${ms} ms</text>`);
writeFileSync(
  `${root}docs/images/move.svg`,
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 335" font-family="sans-serif" font-size="13" fill="#212529">
<rect width="720" height="335" fill="#fff"/>
<text x="56" y="24" font-size="15" font-weight="bold">90° at power 75 with the robot load (emulated brick, not hardware)</text>
${[...grid, ...times].join('\n')}
${curve(await baselineTrack(), '#d9480f')}
${curve(ours, '#0c8599')}
<text x="${x(440)}" y="${y(123)}" fill="#d9480f">Poll and brake</text>
<text x="${x(22)}" y="${y(96)}" fill="#0c8599">Robot NXT Control</text>
</svg>
`,
);
