// Stored JSON. Every file carries the version of its format.
import * as z from 'zod';
import { formatError, messageOf, RobotError } from '#shared/errors';
import { Mutex } from './mutex';
import { salvageField } from './salvage';
import type { Store } from './store';

export interface Format<Schema extends z.ZodType<object>> {
  version: number;
  schema: Schema;
  /** A crash can leave a file blank, so that counts as damage, unless its defaults give nobody more than they had. */
  mayBeBlank?: boolean;
}

const versioned = z.looseObject({ version: z.int().min(1).optional() });

function parseDocument<Schema extends z.ZodType<object>>(
  text: string | undefined,
  path: string,
  format: Format<Schema>,
): z.output<Schema> | undefined {
  if (text === undefined || (format.mayBeBlank && !text.trim())) return undefined;
  const unusable = (problem: string): RobotError => new RobotError('STORAGE_ERROR', `${path} ${problem}`);
  try {
    if (!text.trim()) throw new Error('it is blank');
    const { version = format.version, ...content } = versioned.parse(JSON.parse(text));
    if (version > format.version) throw unusable('was written by a newer release. Update this one.');
    return format.schema.parse(content);
  } catch (error) {
    if (error instanceof RobotError) throw error;
    const cause =
      error instanceof z.ZodError
        ? error.issues.map(({ path: keys, message }) => `${keys.join('.')}: ${message}`).join('; ')
        : messageOf(error);
    throw unusable(`is damaged (${cause}). Correct or delete it.`);
  }
}

/** Undefined for a missing file. */
export async function readDocument<Schema extends z.ZodType<object>>(
  store: Store,
  name: string,
  format: Format<Schema>,
): Promise<z.output<Schema> | undefined> {
  return parseDocument(await store.read(name), store.locate(name), format);
}

export function writeDocument<Schema extends z.ZodType<object>>(
  store: Store,
  name: string,
  format: Format<Schema>,
  value: z.output<Schema>,
): Promise<void> {
  return store.write(name, `${JSON.stringify({ version: format.version, ...value }, null, 2)}\n`);
}

type Changes<Schema extends z.ZodType<object>> = Partial<z.output<Schema>>;

/**
 * A document that is kept in memory. Its schema must give defaults for `{}`. A damaged file fails only what needs its
 * value, so it never stands in the way of a stop, and it is never overwritten.
 */
export class Document<Schema extends z.ZodType<object>> {
  #state: { value: z.output<Schema> } | { error: unknown; text?: string } = {
    error: new Error('The document was not loaded'),
  };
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

  /** A text field that can still be made out in a file which is damaged or newer. */
  salvage(key: string): string | undefined {
    return 'error' in this.#state ? salvageField(this.#state.text ?? '', key) : undefined;
  }

  /** Reads the file unless that has already worked, so that a repair counts without a restart. */
  async load(): Promise<void> {
    if (this.isReadable) return;
    let text: string | undefined;
    try {
      text = await this.store.read(this.name);
      const value = parseDocument(text, this.store.locate(this.name), this.format) ?? this.format.schema.parse({});
      if (!this.isReadable) this.#state = { value };
    } catch (error) {
      if (!this.isReadable) this.#state = { error, text };
    }
  }

  /** The change counts once it is on disk, and not at all if that fails. A function gets the value as it is by then. */
  update(changes: Changes<Schema> | ((value: z.output<Schema>) => Changes<Schema>)): Promise<void> {
    return this.#access.run(async () => {
      const made = typeof changes === 'function' ? changes(this.value) : changes;
      await writeDocument(this.store, this.name, this.format, { ...this.value, ...made });
      this.#state = { value: { ...this.value, ...made } };
    });
  }

  /** For what was found out rather than asked for. It counts at once, and is stored if the disk allows. */
  protected async note(findings: Changes<Schema>): Promise<void> {
    this.#state = { value: { ...this.value, ...findings } };
    await this.update({}).catch((error: unknown) => console.error(formatError(error)));
  }
}
