// Arcs and closed figures on the real firmware with unequal loads, by the true shaft angles.
import { firmwarePeer } from '../e2e/support/firmware-peer';
import { FIGURES, measureArc, measureClosure } from '../e2e/support/paths';
import type { Row } from './report';

const POWERS = [20, 40, 75, 100];

async function atEachPower<T>(measure: (power: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (const power of POWERS) results.push(await measure(power));
  return results;
}

async function worstClosure(way: Parameters<typeof measureClosure>[1]): Promise<{ text: string; met: boolean }> {
  const closures = await atEachPower((power) => measureClosure(firmwarePeer, way, power));
  const [cm, degrees] = [Math.max(...closures.map((one) => one.cm)), Math.max(...closures.map((one) => one.degrees))];
  return { text: `${cm.toFixed(2)} cm, ${degrees.toFixed(1)}°`, met: cm <= 1 && degrees <= 2 };
}

export async function benchPaths(): Promise<Row[]> {
  const worstArc = async (isBaseline: boolean): Promise<number> =>
    Math.max(...(await atEachPower((power) => measureArc(firmwarePeer, power, isBaseline))));
  const [ours, baseline] = [await worstArc(false), await worstArc(true)];
  const rows: Row[] = [
    {
      what: 'A 20 cm arc, furthest from it throughout',
      ours: `${ours.toFixed(1)} mm`,
      baseline: `${baseline.toFixed(1)} mm, each wheel by itself`,
      target: 'at most 5 mm',
      met: ours <= 5,
    },
  ];
  for (const [name, ways] of Object.entries(FIGURES)) {
    const { text, met } = await worstClosure(ways.ours);
    rows.push({
      what: `A ${name} of 2 m closes within`,
      ours: text,
      baseline: ways.baseline ? `${(await worstClosure(ways.baseline)).text}, each wheel by itself` : '',
      target: 'at most 1 cm, 2°',
      met,
    });
  }
  return rows;
}
