import { sketchesOf, type Place } from '../model';
import type { Context } from './context';
import { curveNames } from './part';

export const edgeName = (body: string, index: number): string => `${body}.EDGE_${index + 1}`;

/** Finds a body, a sketch's curve, or an edge as nx_list_edges names it. */
export function placeOf({ session }: Context, given: string): Place {
  const [, body, edge] = /^(.+)\.EDGE_([1-9]\d*)$/i.exec(given.trim()) ?? [];
  if (body) return { body: session.nameOf(body, 'body'), edge: Number(edge) - 1 };
  const name = session.nameOf(given, 'body', 'curve');
  const sketch = sketchesOf(session.work.model).find((candidate) => curveNames(candidate).includes(name));
  return sketch ? { sketch: sketch.name, curve: curveNames(sketch).indexOf(name) } : { body: name };
}
