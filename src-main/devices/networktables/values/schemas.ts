import { isRecord } from '#shared/devices/networktables/fields';
import type { WireValue } from '../protocol/frames';
import { bufferOf, scalarToJson } from './json';
import { readStruct, writeStruct } from './struct-codec';
import { parseLayout, type Layout } from './struct-layout';

export const SCHEMA_PREFIX = '/.schema/';
const STRUCT_SCHEMA_PREFIX = `${SCHEMA_PREFIX}struct:`;
const STRUCT_TYPE = /^struct:(.+?)(\[\])?$/;
const DEEPEST_NESTING = 16;

export const isStruct = (type: string): boolean => type.startsWith('struct:');

export function isUndecoded(value: unknown): value is { type: string; base64: string } {
  return isRecord(value) && typeof value.base64 === 'string' && typeof value.type === 'string' && isStruct(value.type);
}

/** The struct schemas that a robot has published, and with them, every value as JSON. */
export class Schemas {
  /** By topic. */
  readonly texts = new Map<string, string>();
  readonly #layouts = new Map<string, Layout | undefined>();

  /** Takes any topic's value, and keeps it if it is a struct's schema. */
  learn(topic: string, value: unknown): void {
    if (!topic.startsWith(STRUCT_SCHEMA_PREFIX)) return;
    const text = value instanceof Uint8Array ? bufferOf(value).toString() : value;
    if (typeof text !== 'string') return;
    this.texts.set(topic, text);
    this.#layouts.clear();
  }

  /** Whether a value of this type has to wait for a schema. */
  lacks(type: string): boolean {
    return isStruct(type) && !this.#structOf(type);
  }

  /** Bytes that cannot be decoded come as `{ type, base64 }`. */
  toJson(type: string, value: WireValue): unknown {
    if (Array.isArray(value)) return value.map(scalarToJson);
    if (!(value instanceof Uint8Array)) return scalarToJson(value);
    const bytes = bufferOf(value);
    if (type === 'structschema') return bytes.toString();
    const { layout, isList } = this.#structOf(type) ?? {};
    if (layout && !isList && bytes.length === layout.size) return readStruct(layout, bytes, 0);
    if (layout && isList && bytes.length % layout.size === 0)
      return Array.from({ length: bytes.length / layout.size }, (_, index) =>
        readStruct(layout, bytes, index * layout.size),
      );
    return { type, base64: bytes.toString('base64') };
  }

  /** Decodes a recorded value that came before its schema. */
  revive(value: unknown): unknown {
    return isUndecoded(value) ? this.toJson(value.type, Buffer.from(value.base64, 'base64')) : value;
  }

  encodeStruct(type: string, value: unknown): Uint8Array | undefined {
    const { layout, isList } = this.#structOf(type) ?? {};
    const items: unknown = isList ? value : [value];
    if (!layout || !Array.isArray(items)) return undefined;
    const bytes = Buffer.alloc(layout.size * items.length);
    return items.every((item, index) => writeStruct(layout, item, bytes, index * layout.size)) ? bytes : undefined;
  }

  #structOf(type: string): { layout: Layout; isList: boolean } | undefined {
    const [, name, brackets] = STRUCT_TYPE.exec(type) ?? [];
    const layout = name === undefined ? undefined : this.#layoutOf(name, 0);
    return layout && { layout, isList: brackets !== undefined };
  }

  #layoutOf(name: string, depth: number): Layout | undefined {
    const text = this.texts.get(STRUCT_SCHEMA_PREFIX + name);
    if (!this.#layouts.has(name) && text !== undefined && depth < DEEPEST_NESTING)
      this.#layouts.set(
        name,
        parseLayout(text, (inner) => this.#layoutOf(inner, depth + 1)),
      );
    return this.#layouts.get(name);
  }
}
