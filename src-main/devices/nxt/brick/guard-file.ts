import { hasCode, RobotError } from '#shared/errors';
import { GUARD_FILE, isGuardName } from '../guard/program-file';
import type { Link } from '../link/link';
import { getDeviceInfo } from '../protocol/general';
import type { FlashFiles } from './flash-files';

const { name, data } = GUARD_FILE;

/** The guard's file in a brick's flash. While the guard is in use, the tools neither see nor touch it. */
export class GuardFile {
  #state: 'unknown' | 'installed' | 'no-room' = 'unknown';

  constructor(
    private readonly link: Link,
    private readonly flash: FlashFiles,
    private readonly inTurn: <T>(task: () => Promise<T>) => Promise<T>,
    private readonly isInUse: () => boolean,
  ) {}

  get lacksRoom(): boolean {
    return this.#state === 'no-room';
  }

  hides(fileName: string): boolean {
    return isGuardName(fileName) && this.isInUse();
  }

  assertNotHidden(fileName: string): void {
    if (!this.hides(fileName)) return;
    throw new RobotError(
      'ACCESS_DENIED',
      `${fileName} is the guard, which brakes the robot if the computer dies. Only the person can turn it off, in the settings.`,
    );
  }

  /** After any other change to the flash. */
  forget(): void {
    this.#state = 'unknown';
  }

  /** So that a full flash is reported before the first motion. */
  async noteFreeFlash(freeFlash: number): Promise<void> {
    if (this.#state !== 'unknown' || freeFlash >= data.length) return;
    await this.inTurn(async () => {
      const copies = await this.#listCopies();
      if (copies.some((copy) => copy.name === name)) this.#state = 'installed';
      else if (copies.length === 0 && !(await this.#hasRoom())) this.#state = 'no-room';
    });
  }

  /** Gives false if there is no room. Other versions are deleted. */
  async install(afresh: boolean): Promise<boolean> {
    if (this.#state === 'installed' && !afresh) return true;
    await this.inTurn(async () => {
      if (afresh || (await this.flash.find(name))?.size !== data.length) await this.#replace();
      else this.#state = 'installed';
    });
    return !this.lacksRoom;
  }

  async #replace(): Promise<void> {
    this.forget();
    for (const copy of await this.#listCopies()) await this.flash.delete(copy.name);
    try {
      await this.flash.create(name, data);
      this.#state = 'installed';
    } catch (error) {
      if (!hasCode(error, 'NO_SPACE')) throw error;
      this.#state = 'no-room';
    }
  }

  async #listCopies(): Promise<{ name: string }[]> {
    return (await this.flash.list('*.rxe')).filter((entry) => isGuardName(entry.name));
  }

  async #hasRoom(): Promise<boolean> {
    return (await this.link.request(getDeviceInfo())).freeFlash >= data.length;
  }
}
