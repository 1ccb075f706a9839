import { copyFile, mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LARGEST_SOURCE_BYTES, normalizeSource } from '#shared/behaviors/language';
import { hasNameForm, problemWithName } from '#shared/behaviors/names';
import { invalidArgument, messageOf, quote, RobotError } from '#shared/errors';
import { despiteScanners, writeAtomically } from '#main/platform/atomic-files';
import { decodeUtf8 } from '#main/platform/text';
import { createId } from '#main/platform/ids';
import { Mutex } from '#main/platform/mutex';
import { tolerate } from '#main/platform/system-errors';

const PREVIOUS_FOLDER = '.previous';
const VERSIONS_KEPT = 10;

/** A folder of plain .py files, which other editors may change at any time. */
export class Library {
  readonly #turns = new Mutex();
  /** The examples, while the folder that should hold them cannot be made. */
  #unwritten = new Map<string, string>();

  /** With `startsWithExamples`, a folder that does not exist yet is made with them in it. */
  constructor(
    readonly folder: string,
    private readonly startsWithExamples: boolean,
  ) {}

  list(): Promise<string[]> {
    return this.#inTurn(async (files) => [...files.keys(), ...this.#unwritten.keys()].toSorted());
  }

  read(name: string): Promise<string> {
    return this.#inTurn(async (files) => {
      const example = this.#unwritten.get(name);
      if (example !== undefined) return normalizeSource(example);
      const path = this.#pathOf(name, files);
      if ((await stat(path)).size > 2 * LARGEST_SOURCE_BYTES) {
        throw invalidArgument(`${path} is larger than ${LARGEST_SOURCE_BYTES} bytes. Shorten it.`);
      }
      const text = decodeUtf8(await readFile(path));
      if (text === undefined)
        throw invalidArgument(`${path} is not UTF-8 text. Save it again with the encoding UTF-8.`);
      return normalizeSource(text);
    });
  }

  /** Gives the path of the version that it replaced, if that was different. */
  write(name: string, source: string): Promise<string | undefined> {
    return this.#inTurn(async (files) => {
      assertNameIsUsable(name, [...files.keys()]);
      const path = join(this.folder, files.get(name) ?? `${name}.py`);
      if (files.has(name) && (await readFile(path)).equals(Buffer.from(source))) return undefined;
      const previous = files.has(name) ? await this.#keepVersion(name, path) : undefined;
      await mkdir(this.folder, { recursive: true });
      await writeAtomically(path, source);
      return previous;
    });
  }

  /** Gives the path of the copy that is kept. */
  delete(name: string): Promise<string> {
    return this.#inTurn(async (files) => {
      const path = this.#pathOf(name, files);
      const previous = await this.#keepVersion(name, path);
      await despiteScanners(() => rm(path));
      return previous;
    });
  }

  rename(name: string, newName: string): Promise<void> {
    return this.#inTurn(async (files) => {
      assertNameIsUsable(
        newName,
        [...files.keys()].filter((other) => other !== name),
      );
      if (files.has(newName))
        throw new RobotError('FILE_EXISTS', `There is a behavior ${newName} already. Choose another name.`);
      await despiteScanners(() => rename(this.#pathOf(name, files), join(this.folder, `${newName}.py`)));
    });
  }

  /** `task` gets the file name of each behavior. Names are looked up there, so that every system treats case alike. */
  #inTurn<T>(task: (files: Map<string, string>) => Promise<T>): Promise<T> {
    return this.#turns
      .run(async () => {
        this.#unwritten.clear();
        const entries = (await readdir(this.folder, { withFileTypes: true }).catch(tolerate('ENOENT'))) ?? [];
        const names =
          entries.length > 0
            ? entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name)
            : await this.#seed();
        const files = names
          .filter((file) => /\.py$/i.test(file))
          .map((file) => [file.slice(0, -'.py'.length), file] as const);
        return task(new Map(files.filter(([name]) => hasNameForm(name))));
      })
      .catch((error: unknown) => {
        if (error instanceof RobotError) throw error;
        throw new RobotError(
          'STORAGE_ERROR',
          `Cannot use ${this.folder} (${messageOf(error)}). Check its permissions, or set NXT_BEHAVIOR_DIR.`,
        );
      });
  }

  /** The folder appears whole or not at all. One that the user has emptied stays empty. */
  async #seed(): Promise<string[]> {
    if (!this.startsWithExamples || (await stat(this.folder).catch(tolerate('ENOENT')))) return [];
    const { EXAMPLES } = await import('./examples');
    try {
      await mkdir(dirname(this.folder), { recursive: true });
      const draft = await mkdtemp(`${this.folder}-`);
      for (const [name, source] of Object.entries(EXAMPLES)) await writeFile(join(draft, `${name}.py`), source);
      await despiteScanners(() => rename(draft, this.folder));
    } catch {
      this.#unwritten = new Map(Object.entries(EXAMPLES));
      return [];
    }
    return readdir(this.folder);
  }

  #pathOf(name: string, files: Map<string, string>): string {
    const file = files.get(name);
    if (file) return join(this.folder, file);
    assertNameIsUsable(name, [...files.keys()]);
    throw new RobotError(
      'BEHAVIOR_NOT_FOUND',
      `There is no behavior ${quote(name)} in ${this.folder}. list_behaviors shows the saved ones.`,
    );
  }

  async #keepVersion(name: string, path: string): Promise<string> {
    const folder = join(this.folder, PREVIOUS_FOLDER);
    const copy = join(folder, `${name}.${createId()}.py`);
    await mkdir(folder, { recursive: true });
    await copyFile(path, copy);
    const versions = (await readdir(folder)).filter((file) => file.startsWith(`${name}.`)).toSorted();
    for (const old of versions.slice(0, -VERSIONS_KEPT)) await rm(join(folder, old), { force: true });
    return copy;
  }
}

export function assertNameIsUsable(name: string, existing: readonly string[]): void {
  const problem = problemWithName(name, existing);
  if (problem) throw invalidArgument(problem);
}
