import { deviceOfChannel } from '#shared/catalog/channels';
import { toCsv } from '../app/csv';
import { clockTime, dateAndTime, fileStamp } from '../app/format';
import { saveFile } from '../live/requests';
import { useLive } from '../live/store';
import { colorOf, INKS, type Scheme } from './lanes';
import { MARKER_ROWS } from './markers';
import { CHART_FONT, type Plot } from './plot';
import { rangeOfView, samplesOf, useView } from './view';

const TITLE_HEIGHT = 32;
const LEGEND_WIDTH = 150;
const LINE_HEIGHT = 17;

/** Whether any of the channels is. */
function isSimulated(channels: string[]): boolean {
  const { state } = useLive.getState();
  return (
    useView.getState().log?.summary.simulated ??
    channels.some((name) => state?.simulated.includes(deviceOfChannel(name)))
  );
}

function nameFor(at: number, channels: string[]): string {
  return `telemetry-${fileStamp(at)}${isSimulated(channels) ? '-simulated' : ''}`;
}

/** Every row that is held, whatever part is shown. */
export function exportCsv(channels: string[]): Promise<void> {
  const samples = samplesOf(useView.getState());
  const { from } = samples.range;
  const rows = Array.from({ length: samples.length }, (_, row) => [
    new Date(samples.timeAt(row)).toISOString(),
    samples.timeAt(row) - from,
    ...channels.map((name) => samples.valueAt(name, row)),
  ]);
  return saveFile(`${nameFor(from, channels)}.csv`, toCsv([['time', 'elapsed_ms', ...channels], ...rows]));
}

function drawLegend(context: OffscreenCanvasRenderingContext2D, { lane, size }: Plot, scheme: Scheme): void {
  const inks = INKS[scheme];
  const entries = lane
    ? lane.channels.map(({ name, label, quantity: { unit } }) => [
        unit ? `${label} (${unit})` : label,
        colorOf(name, lane, scheme),
      ])
    : [
        [MARKER_ROWS.call, inks.call],
        [MARKER_ROWS.run, inks.run],
        [MARKER_ROWS.stop, inks.stop],
      ];
  entries.forEach(([text = '', color = ''], index) => {
    context.fillStyle = color;
    context.fillRect(size.width + 10, 4 + index * LINE_HEIGHT, 4, 12);
    context.fillStyle = inks.text;
    context.fillText(text, size.width + 20, 14 + index * LINE_HEIGHT);
  });
}

/** The lanes as they are shown, with a title and a legend. */
export async function exportPng(plots: Plot[], scheme: Scheme): Promise<void> {
  const { from, to } = rangeOfView(useView.getState());
  const channels = plots.flatMap(({ lane }) => lane?.channels.map(({ name }) => name) ?? []);
  const width = (plots[0]?.size.width ?? 0) + LEGEND_WIDTH;
  const height = plots.reduce((sum, { size }) => sum + size.height, TITLE_HEIGHT);
  const canvas = new OffscreenCanvas(width * devicePixelRatio, height * devicePixelRatio);
  const context = canvas.getContext('2d');
  if (!context) return;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.fillStyle = INKS[scheme].paper;
  context.fillRect(0, 0, width, height);
  context.font = `bold ${CHART_FONT}`;
  context.fillStyle = INKS[scheme].text;
  context.fillText(
    `${dateAndTime.format(from)} to ${clockTime.format(to)}${isSimulated(channels) ? ', simulated' : ''}`,
    12,
    20,
  );
  context.font = CHART_FONT;
  context.translate(0, TITLE_HEIGHT);
  for (const plot of plots) {
    context.drawImage(plot.canvas, 0, 0, plot.size.width, plot.size.height);
    context.fillStyle = INKS[scheme].call;
    context.fillRect(0, 0, width, 0.5);
    drawLegend(context, plot, scheme);
    context.translate(0, plot.size.height);
  }
  await saveFile(`${nameFor(from, channels)}.png`, new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()));
}
