import * as z from 'zod';
import { nxError } from '#shared/devices/siemens-nx/errors';
import { ORIENTATIONS, type Orientation } from '#shared/devices/siemens-nx/geometry';
import { quote } from '#shared/errors';
import { epochOf, keptPartSchema, newEpoch, Part, type Kind } from './part';

const MOST_OPEN_PARTS = 100;
const KINDS: Kind[] = ['sketch', 'body', 'feature', 'part', 'curve'];

export const keptSessionSchema = z.object({
  parts: z.array(keptPartSchema),
  workPath: z.string().optional(),
  orientation: z.enum(ORIENTATIONS),
  retiredEpochs: z.array(z.string()),
});
export type KeptSession = z.output<typeof keptSessionSchema>;

/** The open parts of one workspace. All its clients share them, as they would share one NX. */
export class ModellingSession {
  readonly parts: Set<Part>;
  active: Part | undefined;
  orientation: Orientation;
  readonly #retiredEpochs: Set<string>;

  constructor(kept?: KeptSession) {
    this.parts = new Set(kept?.parts.map((part) => new Part(part)));
    this.active = this.partAt(kept?.workPath);
    this.orientation = kept?.orientation ?? 'isometric';
    this.#retiredEpochs = new Set(kept?.retiredEpochs);
  }

  get work(): Part {
    if (this.active) return this.active;
    throw nxError('NX_NO_WORK_PART', 'No part is open.', 'Call nx_create_part or nx_open_part first.');
  }

  partAt(path: string | undefined): Part | undefined {
    return [...this.parts].find((part) => part.path === path);
  }

  switchTo(part: Part): void {
    if (!this.parts.has(part) && this.parts.size >= MOST_OPEN_PARTS)
      throw nxError('NX_OPERATION_FAILED', `${MOST_OPEN_PARTS} parts are open.`, 'Close some with nx_close_part.');
    if (this.active && this.active !== part) this.active.undos = [];
    this.parts.add(part);
    this.active = part;
  }

  retireIds(part: Part): void {
    this.#retiredEpochs.add(part.epoch);
    part.epoch = newEpoch();
  }

  close(part: Part): void {
    this.retireIds(part);
    this.parts.delete(part);
    if (this.active === part) this.active = undefined;
  }

  /** Gives the name of the work part's object that has this id. */
  nameOfId(id: string, ...kinds: Kind[]): string {
    const epoch = epochOf(id) ?? '';
    const isElsewhere = [...this.parts].some((part) => part !== this.active && part.epoch === epoch);
    if (this.#retiredEpochs.has(epoch) || isElsewhere) {
      const why = isElsewhere ? 'belongs to another part' : 'dates from before an undo, a deletion or a close';
      throw nxError('NX_OBJECT_STALE', `${id} ${why}.`, 'List the objects again for their ids.');
    }
    const { work } = this;
    for (const kind of KINDS) {
      const name = work.namesOf(kind).find((candidate) => work.idOf(kind, candidate) === id);
      if (name === undefined) continue;
      if (kinds.includes(kind)) return name;
      throw nxError('NX_OBJECT_TYPE_MISMATCH', `${id} is a ${kind}.`, `Give the id of a ${kinds.join(' or ')}.`);
    }
    throw nxError('NX_OBJECT_NOT_FOUND', `No object has the id ${quote(id)}.`, 'List the objects for their ids.');
  }

  /** For the experimental tools, which also take a name, in any letter case. */
  nameOf(idOrName: string, ...kinds: Kind[]): string {
    if (epochOf(idOrName)) return this.nameOfId(idOrName, ...kinds);
    const names = kinds.flatMap((kind) => this.work.namesOf(kind));
    const found = names.find((name) => name.toLowerCase() === idOrName.trim().toLowerCase());
    if (found !== undefined) return found;
    const advice = names.length > 0 ? `It has: ${names.slice(0, 20).join(', ')}.` : 'It has none yet.';
    throw nxError('NX_NOT_FOUND', `The part has no ${kinds.join(' or ')} ${quote(idOrName)}.`, advice);
  }

  /** What the next hub needs: everything at a handover, and otherwise the parts with unsaved changes. */
  toKeep(handOver: boolean): KeptSession {
    const parts = [...this.parts].filter((part) => handOver || (!part.isSaved && part.model.steps.length > 0));
    return {
      parts: parts.map(({ path, epoch, isSaved, digest, now }) => ({ path, epoch, isSaved, digest, now })),
      workPath: this.active?.path,
      orientation: this.orientation,
      retiredEpochs: [...this.#retiredEpochs].slice(-1000),
    };
  }
}
