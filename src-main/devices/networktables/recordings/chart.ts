import type { ToolOutput } from '#shared/catalog';
import { fieldOf, numbersIn, toPlotted } from '#shared/devices/networktables/fields';
import { NT_LIMITS } from '#shared/devices/networktables/limits';
import { channelOf, seriesOf } from '#shared/devices/networktables/view';
import { clamp } from '#shared/numbers';
import type { Row } from '../analysis/thinner';
import type { RecordingReader } from './reader';

const MOST_STEPS = 10_000;
const SHORTEST_STEP_SECONDS = 0.01;
/** A list can be empty at first, so a few values of each topic are looked at. */
const PROBES = 20;
const UNIX_TIMES = 1e9;

export function listSeries(reader: RecordingReader): string[] {
  const probes = new Map<string, number>();
  const accepts = (topic: string): boolean => {
    const count = probes.get(topic) ?? 0;
    probes.set(topic, count + 1);
    return count < PROBES || count % 1000 === 0;
  };
  const { channels } = reader.collect({ accepts }, () => {
    const found = new Set<string>();
    const add = ({ topic, value }: Row): void => {
      for (const [field] of numbersIn(value, NT_LIMITS.fields)) found.add(channelOf({ topic, field }));
    };
    return { channels: found, add };
  });
  return [...channels].toSorted();
}

interface Step {
  least: number;
  most: number;
  last: number | null;
}

/** Two points for each step. A value holds until the next one, since only changes are sent. */
function toColumn(steps: (Step | undefined)[]): (number | null)[] {
  let held: number | null = null;
  return steps.flatMap((step) => {
    if (step) held = step.last;
    if (!step || step.least > step.most) return [held, held];
    return step.last === step.least ? [step.most, step.least] : [step.least, step.most];
  });
}

export function chartSeries(reader: RecordingReader, channels: string[]): ToolOutput<'nt_panel_chart'> {
  const { start, end } = reader.survey();
  const step = Math.max(SHORTEST_STEP_SECONDS, (end - start) / MOST_STEPS);
  const length = Math.floor((end - start) / step) + 1;
  const topics = channels.map((channel) => seriesOf(channel).topic);
  const { series, counted } = reader.collect({ prefixes: topics, accepts: (topic) => topics.includes(topic) }, () => {
    const all = channels.map((channel) => ({ ...seriesOf(channel), steps: Array.from<Step | undefined>({ length }) }));
    const count = { samples: 0 };
    const add = (row: Row): void => {
      count.samples++;
      const index = clamp(Math.floor((row.time - start) / step), 0, length - 1);
      for (const { field, steps } of all.filter(({ topic }) => topic === row.topic)) {
        const value = toPlotted(fieldOf(row.value, field));
        const { least, most } = steps[index] ?? { least: Infinity, most: -Infinity };
        steps[index] = {
          least: Math.min(least, value ?? least),
          most: Math.max(most, value ?? most),
          last: value ?? null,
        };
      }
    };
    return { series: all, counted: count, add };
  });
  const { meta, file } = reader;
  // A robot's clock counts from when it was switched on.
  const offset = meta
    ? Date.parse(meta.started_at) / 1000 - meta.start_time
    : start > UNIX_TIMES
      ? 0
      : file.modified - end;
  return {
    startedAt: (start + offset) * 1000,
    stepMs: (step * 1000) / 2,
    columns: series.map(({ steps }) => toColumn(steps)),
    samples: counted.samples,
    simulated: meta?.simulated ?? false,
  };
}
