// An empty result has several causes, and most of them say nothing about the robot.
import { fieldOf, numbersIn } from '#shared/devices/networktables/fields';
import { quote } from '#shared/errors';
import { describeUnmatched } from '../analysis/names';
import type { Selector } from '../analysis/selector';
import type { Row } from '../analysis/thinner';
import type { RecordingReader } from './reader';

const FIELDS_NAMED = 6;

export function explainEmptyFile(reader: RecordingReader): string | undefined {
  if (reader.survey().samples > 0) return undefined;
  return reader.skipped === 0 || reader.isWpilog
    ? 'The recording has no samples.'
    : 'No line could be read. Each must be one object such as {"time": 1.5, "topic": "/a", "value": 2}, and end with LF or CRLF.';
}

/** The newest row that is older than `end`. */
function lastRow(reader: RecordingReader, name: string, end: number): Row | undefined {
  return reader.collect({ prefixes: [name], accepts: (topic, time) => topic === name && time < end }, () => {
    const sink = {
      last: undefined as Row | undefined,
      add(row: Row): void {
        if (row.time >= (sink.last?.time ?? -Infinity)) sink.last = row;
      },
    };
    return sink;
  }).last;
}

export function explainNoRows(
  reader: RecordingReader,
  selector: Selector,
  { from, end, field }: { from: number; end: number; field?: string },
): string {
  const survey = reader.survey();
  const [name, other] = selector.filter(survey.topics);
  if (name === undefined) return explainEmptyFile(reader) ?? describeUnmatched(selector, survey.topics) ?? '';
  if (end <= survey.start || from > survey.end)
    return `The window lies outside the recording, whose times run from ${survey.start} to ${survey.end}.`;
  if (other !== undefined)
    return 'No selected topic changed in this window. Only changes are recorded, so an earlier value still holds.';
  const last = lastRow(reader, name, end);
  if (!last) return 'The topic had no value yet in this window.';
  const value = fieldOf(last.value, field);
  if (value !== undefined) return `It did not change in this window. It was ${quote(value)} from ${last.time} on.`;
  const fields = numbersIn(last.value, FIELDS_NAMED).flatMap(([path]) => (path ? quote(path) : []));
  const advice = fields.length > 0 ? `Its fields include ${fields.join(', ')}.` : 'Leave field out.';
  return `The value has no field ${quote(field)}. ${advice}`;
}
