import { Paper } from '@mantine/core';
import { useEffect, useRef, type ReactElement, type RefObject } from 'react';
import { useActivity } from '../activity/store';
import { useHistory } from './history';
import { LaneLegend, MarkerLegend } from './legends';
import type { Lane, Scheme } from './lanes';
import { MARKER_ROWS } from './markers';
import { AXIS_WIDTH, Plot } from './plot';
import { useChartGestures } from './use-chart-gestures';
import { rangeOfView, samplesOf, useView } from './view';

interface Props {
  lanes: Lane[];
  scheme: Scheme;
  /** Is filled in, for the export of a picture. */
  plotsRef: RefObject<Plot[]>;
}

/** Draws at most once for each frame of the screen. Gives the function that ends it. */
function keepDrawing(plots: Plot[], frame: HTMLElement): () => void {
  let request: number | undefined;
  const draw = (): void => {
    request = undefined;
    const view = useView.getState();
    const [samples, range] = [samplesOf(view), rangeOfView(view)];
    const revision = `${view.log?.summary.job_id} ${Math.max(range.from, samples.range.from)} ${useActivity.getState().revision}`;
    // All sizes first, since reading one after a change would lay the page out again.
    const sized = plots.map((plot) => ({ plot, size: plot.size }));
    for (const { plot, size } of sized) plot.draw(samples, range, size, revision);
  };
  const schedule = (): void => void (request ??= requestAnimationFrame(draw));
  const observer = new ResizeObserver(schedule);
  observer.observe(frame);
  const endings = [useView, useHistory, useActivity].map((store) => store.subscribe(schedule));
  return () => {
    for (const end of endings) end();
    observer.disconnect();
    cancelAnimationFrame(request ?? 0);
  };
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
