// The canvases of the chart. uPlot draws axes and lines; the view, the cursor and the legend are ours, across all lanes.
import 'uplot/dist/uPlot.min.css';
import uPlot from 'uplot';
import type { Lane } from '#shared/catalog/channels';
import { clockTime, preciseTime } from '../app/format';
import { decimate, rangeOf } from './decimate';
import { colorOf, formatValue, INKS, type Scheme } from './lanes';
import { drawMarkers, drawStopLines } from './markers';
import type { Samples, TimeRange } from './samples';

/** Left of every lane, in CSS pixels. */
export const AXIS_WIDTH = 72;
export const CHART_FONT = '11px system-ui, sans-serif';
const TIME_AXIS_HEIGHT = 24;
const TIME_STEPS = [50, 100, 200, 500, ...[1, 2, 5, 10, 15, 30, 60, 120, 300, 600].map((seconds) => seconds * 1000)];
const PIXELS_PER_BUCKET = 2.5;

export interface Scene {
  samples: Samples;
  range: TimeRange;
  size: { width: number; height: number };
  /** Changes with whatever else it would have to be drawn again for. */
  revision: string;
}

function identityOf({ range, size, revision }: Scene): string {
  return JSON.stringify([Math.round(range.to - range.from), size, revision]);
}

/** Where the rows in view begin, which moves in a paused view too, as the history drops them. */
function firstShown({ samples, range }: Scene): number {
  return Math.max(range.from, samples.range.from);
}

/** A lane of channels, or without one, the markers and the time axis. */
export class Plot {
  readonly #plot: uPlot;
  #valueRange: [number, number] = [0, 1];
  #timeRange: TimeRange = { from: 0, to: 1 };
  #drawn = { identity: '', first: 0 };

  constructor(
    private readonly element: HTMLElement,
    readonly lane: Lane | undefined,
    scheme: Scheme,
  ) {
    const inks = INKS[scheme];
    const axis = { font: CHART_FONT, stroke: inks.text, ticks: { show: false }, grid: { stroke: inks.grid, width: 1 } };
    const series = (lane?.channels ?? []).map(({ name, quantity }) => ({
      stroke: lane && colorOf(name, lane, scheme),
      // Without a graphics card, any wider line takes three times as long.
      width: 1,
      points: { show: false },
      paths: quantity.states && uPlot.paths.stepped?.({ align: 1 }),
    }));
    const options: uPlot.Options = {
      width: element.clientWidth,
      height: element.clientHeight,
      padding: [0, 0, 0, lane ? 0 : AXIS_WIDTH],
      pxAlign: false,
      legend: { show: false },
      cursor: { show: false },
      select: { show: false, left: 0, top: 0, width: 0, height: 0 },
      scales: {
        x: { time: false, range: () => [this.#timeRange.from, this.#timeRange.to] },
        y: { range: () => this.#valueRange },
      },
      axes: [
        {
          ...axis,
          size: lane ? 0 : TIME_AXIS_HEIGHT,
          space: 90,
          incrs: TIME_STEPS,
          values: lane ? () => [] : timeLabels,
        },
        lane ? { ...axis, ...valueAxis(lane) } : { show: false },
      ],
      series: [{}, ...(lane ? series : [{}])],
      hooks: { draw: [({ ctx, bbox }) => (lane ? drawStopLines : drawMarkers)(ctx, bbox, this.#timeRange, scheme)] },
    };
    this.#plot = new uPlot(options, [[], ...(lane ? series : [{}]).map(() => [])], element);
  }

  get canvas(): HTMLCanvasElement {
    return this.#plot.ctx.canvas;
  }

  /** How far its picture would move if it were drawn now. */
  pixelsBehind(scene: Scene): number {
    if (identityOf(scene) !== this.#drawn.identity) return Infinity;
    const { from, to } = scene.range;
    const movedMs = Math.max(Math.abs(to - this.#timeRange.to), Math.abs(firstShown(scene) - this.#drawn.first));
    return (movedMs / (to - from)) * scene.size.width;
  }

  draw(scene: Scene): void {
    const { samples, range, size } = scene;
    this.#drawn = { identity: identityOf(scene), first: firstShown(scene) };
    this.#timeRange = range;
    const names = this.lane?.channels.map(({ name }) => name) ?? [];
    const { times, columns } = decimate(samples, names, range, (size.width - AXIS_WIDTH) / PIXELS_PER_BUCKET);
    if (this.lane) this.#valueRange = rangeOf(columns, this.lane.quantity);
    this.#plot.batch(() => {
      if (size.width !== this.#plot.width || size.height !== this.#plot.height) this.#plot.setSize(size);
      this.#plot.setData(
        this.lane
          ? [times, ...columns]
          : [
              [range.from, range.to],
              [null, null],
            ],
      );
      this.#plot.setScale('x', { min: range.from, max: range.to });
    });
  }

  get size(): { width: number; height: number } {
    return { width: this.element.clientWidth, height: this.element.clientHeight };
  }

  destroy(): void {
    this.#plot.destroy();
  }
}

/** A label that the right edge would cut is left out. */
function timeLabels(plot: uPlot, times: number[], _axis: number, _space: number, stepMs: number): string[] {
  const isCut = (at: number): boolean => plot.valToPos(at, 'x') > plot.width - AXIS_WIDTH - 32;
  return times.map((at) => (isCut(at) ? '' : (stepMs < 1000 ? preciseTime : clockTime).format(at)));
}

function valueAxis({ quantity }: Lane): uPlot.Axis {
  const { states } = quantity;
  const isCut = (plot: uPlot, value: number): boolean =>
    Math.abs(plot.valToPos(value, 'y') - plot.height / 2) > plot.height / 2 - 5;
  return {
    size: AXIS_WIDTH,
    gap: 6,
    space: 22,
    splits: states && Object.keys(states).map(Number),
    values: (plot, values) => values.map((value) => (isCut(plot, value) ? '' : formatValue(value, quantity))),
  };
}
