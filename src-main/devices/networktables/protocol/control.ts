// Text frames: a JSON array of { method, params }.
import { isRecord, parseJsonOr } from '#shared/devices/networktables/fields';

export type Properties = Record<string, unknown>;

export interface SubscribeOptions {
  /** Seconds between sends. */
  periodic?: number;
  /** Every change, and not only the latest. */
  all?: boolean;
  topicsonly?: boolean;
  prefix?: boolean;
}

export type Control =
  | { method: 'publish'; params: { name: string; pubuid: number; type: string; properties?: Properties } }
  | { method: 'unpublish'; params: { pubuid: number } }
  | { method: 'setproperties' | 'properties'; params: { name: string; update: Properties } }
  | { method: 'subscribe'; params: { topics: string[]; subuid: number; options?: SubscribeOptions } }
  | { method: 'unsubscribe'; params: { subuid: number } }
  | { method: 'announce'; params: { name: string; id: number; type: string; properties?: Properties; pubuid?: number } }
  | { method: 'unannounce'; params: { name: string; id: number } };

type Check = (value: unknown) => boolean;
const text: Check = (value) => typeof value === 'string';
const texts: Check = (value) => Array.isArray(value) && value.every(text);
const integer: Check = Number.isInteger;
const optionalObject: Check = (value) => value === undefined || isRecord(value);

const SHAPES = new Map<unknown, Record<string, Check>>([
  ['publish', { name: text, pubuid: integer, type: text, properties: optionalObject }],
  ['unpublish', { pubuid: integer }],
  ['setproperties', { name: text, update: isRecord }],
  ['properties', { name: text, update: isRecord }],
  ['subscribe', { topics: texts, subuid: integer, options: optionalObject }],
  ['unsubscribe', { subuid: integer }],
  ['announce', { name: text, id: integer, type: text, properties: optionalObject }],
  ['unannounce', { name: text, id: integer }],
]);

function isControl(message: unknown): message is Control {
  if (!isRecord(message)) return false;
  const { method, params } = message;
  const shape = SHAPES.get(method);
  return !!shape && isRecord(params) && Object.entries(shape).every(([key, check]) => check(params[key]));
}

/** The specification says to ignore whatever is not understood. */
export function parseControls(frame: string): Control[] {
  const messages = parseJsonOr(frame, []);
  return Array.isArray(messages) ? messages.filter(isControl) : [];
}

/** Null deletes a key. */
export function updateProperties(properties: Properties, update: Properties): Properties {
  return Object.fromEntries(Object.entries({ ...properties, ...update }).filter(([, value]) => value !== null));
}

/** Meta topics, which start with $, only match what asks for them. */
export function covers(topics: readonly string[], { prefix }: SubscribeOptions, name: string): boolean {
  return topics.some((topic) =>
    prefix ? name.startsWith(topic) && (topic !== '' || name[0] !== '$') : name === topic,
  );
}
