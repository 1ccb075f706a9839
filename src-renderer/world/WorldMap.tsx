import type { ReactElement } from 'react';
import type { NxtView } from '#shared/live-state';
import { SIMULATED_ROBOT, type Marking } from '#shared/nxt/world';
import { PAINT } from '#shared/nxt/paint';

export type Scene = NonNullable<NxtView['scene']>;

const { body, trackWidth, wheelDiameter, ultrasonicAhead } = SIMULATED_ROBOT;
const WALL_CM = 3;
const SOLID = '#868e96';

function FloorMarking({ marking }: { marking: Marking }): ReactElement {
  const { x, y, color } = marking;
  if (marking.shape === 'patch')
    return <rect x={x} y={y} width={marking.width} height={marking.height} fill={PAINT[color]} />;
  return <circle cx={x} cy={y} r={marking.radius} fill="none" stroke={PAINT[color]} strokeWidth={marking.lineWidth} />;
}

function Robot({ scene: { pose, touching, distanceAhead } }: { scene: Scene }): ReactElement {
  return (
    <g transform={`translate(${pose.x} ${pose.y}) rotate(${pose.heading})`}>
      <path d={`M${ultrasonicAhead} 0h${distanceAhead}`} stroke="#0c8599" strokeWidth={0.6} strokeDasharray="2 2" />
      <circle cx={body.ahead} r={body.radius} fill={touching ? '#e03131' : '#0c8599'} />
      {[-1, 1].map((side) => (
        <rect
          key={side}
          x={-wheelDiameter / 2}
          y={(side * trackWidth) / 2 - 1.3}
          width={wheelDiameter}
          height={2.6}
          rx={0.8}
          fill={PAINT.BLACK}
        />
      ))}
      {[-1, 1].map((side) => (
        <circle key={side} cx={ultrasonicAhead} cy={side * 2.6} r={1.7} fill="white" />
      ))}
    </g>
  );
}

/** Seen from above, with north at the top. */
export function WorldMap({ scene }: { scene: Scene }): ReactElement {
  const { floor, obstacles, markings } = scene.world;
  const frame = {
    x: floor.x - WALL_CM,
    y: floor.y - WALL_CM,
    width: floor.width + 2 * WALL_CM,
    height: floor.height + 2 * WALL_CM,
  };
  return (
    <svg
      role="img"
      aria-label="The simulated robot in its world"
      viewBox={`${frame.x} ${-frame.y - frame.height} ${frame.width} ${frame.height}`}
      style={{ display: 'block', width: '100%', maxHeight: '42vh' }}
    >
      <g transform="scale(1 -1)">
        <rect {...frame} rx={WALL_CM} fill={SOLID} />
        <rect {...floor} fill="light-dark(#f8f9fa, #ced4da)" />
        {markings.map((marking) => (
          <FloorMarking key={`${marking.x} ${marking.y}`} marking={marking} />
        ))}
        {obstacles.map((box) => (
          <rect key={`${box.x} ${box.y}`} {...box} rx={1} fill={SOLID} />
        ))}
        <Robot scene={scene} />
      </g>
    </svg>
  );
}
