import { Paper } from '@mantine/core';
import { useEffect, useRef, type ReactElement, type RefObject } from 'react';
import type { Lane } from '#shared/catalog/channels';
import { keepDrawing } from './keep-drawing';
import type { Scheme } from './lanes';
import { LaneLegend, MarkerLegend } from './legends';
import { MARKER_ROWS } from './markers';
import { AXIS_WIDTH, Plot } from './plot';
import { useChartGestures } from './use-chart-gestures';
import { useView } from './view';

interface Props {
  lanes: Lane[];
  scheme: Scheme;
  /** Is filled in, for the export of a picture. */
  plotsRef: RefObject<Plot[]>;
}

function Cursor(): ReactElement | undefined {
  const cursor = useView((view) => view.cursor);
  return cursor === undefined ? undefined : <div className="cursor" style={{ left: `${cursor * 100}%` }} />;
}

export function Chart({ lanes, scheme, plotsRef }: Props): ReactElement {
  const stack = useRef<HTMLDivElement>(null);
  const area = useRef<HTMLDivElement>(null);
  const gestures = useChartGestures(area);
  useEffect(() => {
    if (!stack.current) return undefined;
    const holders = [...stack.current.querySelectorAll<HTMLElement>('.plot')];
    const plots = (plotsRef.current = holders.map((holder, index) => new Plot(holder, lanes[index], scheme)));
    const stopDrawing = keepDrawing(plots, stack.current);
    return () => {
      stopDrawing();
      for (const plot of plots) plot.destroy();
    };
  }, [lanes, scheme, plotsRef]);
  return (
    <Paper
      className="fill chart"
      role="application"
      tabIndex={0}
      aria-label="Chart"
      aria-describedby="chart-hint"
      {...gestures}
    >
      <div className="lanes" ref={stack}>
        {lanes.map((lane) => (
          <div key={lane.quantity.name} className="lane" role="group" aria-label={lane.quantity.name}>
            <div className="plot" />
            <LaneLegend lane={lane} scheme={scheme} />
          </div>
        ))}
        <div className="lane markers" role="group" aria-label="Markers">
          <div className="plot" />
          <div className="marker-rows" style={{ width: AXIS_WIDTH - 6 }}>
            {Object.values(MARKER_ROWS).map((label) => (
              <span key={label}>{label}</span>
            ))}
          </div>
          <MarkerLegend />
        </div>
        <div className="area" ref={area} style={{ left: AXIS_WIDTH }}>
          <Cursor />
        </div>
      </div>
    </Paper>
  );
}
