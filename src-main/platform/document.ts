// Stored JSON. Every file carries the version of its format.
import * as z from 'zod';
import { messageOf, RobotError } from '#shared/errors';
import { Mutex } from './mutex';
import type { Store } from './store';

export interface Format<Schema extends z.ZodType<object>> {
  version: number;
  schema: Schema;
}

const versioned = z.looseObject({ version: z.int().optional() });

/** Undefined for a missing or blank file. */
export async function readDocument<Schema extends z.ZodType<object>>(
  store: Store,
  name: string,
  format: Format<Schema>,
): Promise<z.output<Schema> | undefined> {
  const text = await store.read(name);
  if (!text?.trim()) return undefined;
  const unusable = (problem: string): RobotError => new RobotError('STORAGE_ERROR', `${store.locate(name)} ${problem}`);
  try {
    const { version = format.version, ...content } = versioned.parse(JSON.parse(text));
    if (version > format.version) throw unusable('was written by a newer release. Update this one.');
    return format.schema.parse(content);
  } catch (error) {
    if (error instanceof RobotError) throw error;
    const cause =
      error instanceof z.ZodError
        ? error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ')
        : messageOf(error);
    throw unusable(`is damaged (${cause}). Correct or delete it.`);
  }
}

export function writeDocument<Schema extends z.ZodType<object>>(
  store: Store,
  name: string,
  format: Format<Schema>,
  value: z.output<Schema>,
): Promise<void> {
  return store.write(name, `${JSON.stringify({ version: format.version, ...value }, null, 2)}\n`);
}

/**
 * A document that is kept in memory. Its schema must give defaults for `{}`. A damaged file fails only what needs its
 * value, so it never stands in the way of a stop, and it is never overwritten.
 */
export class Document<Schema extends z.ZodType<object>> {
  #state: { value: z.output<Schema> } | { error: unknown } = { error: new Error('The document was not loaded') };
  readonly #access = new Mutex();

  constructor(
    private readonly store: Store,
    private readonly name: string,
    private readonly format: Format<Schema>,
  ) {}

  get isReadable(): boolean {
    return 'value' in this.#state;
  }

  get value(): z.output<Schema> {
    if ('error' in this.#state) throw this.#state.error;
    return this.#state.value;
  }

  /** Reads the file unless that has already worked, so that a repair counts without a restart. */
  async load(): Promise<void> {
    if (this.isReadable) return;
    this.#state = await readDocument(this.store, this.name, this.format).then(
      (value) => ({ value: value ?? this.format.schema.parse({}) }),
      (error: unknown) => ({ error }),
    );
  }

  /** The change counts at once, and the promise says when it is on disk. */
  async update(changes: Partial<z.output<Schema>>): Promise<void> {
    this.#state = { value: { ...this.value, ...changes } };
    await this.#access.run(() => writeDocument(this.store, this.name, this.format, this.value));
  }
}
