import {
  PROTECTION_NOTES,
  TRIP_NOTES,
  type Protection,
  type TripCause,
  type UnguardedReason,
} from '#shared/devices/nxt/protection';
import { hasCode } from '#shared/errors';
import { secondsSince } from '#main/platform/clock';
import type { Link } from '../link/link';
import type { GuardStatus, Ledger } from '../protocol/guard';
import { Counters } from './counters';
import { Heartbeat, type Wishes } from './heartbeat';
import { launch, nextFileHandle, readPlaying, untilGone, untilLateResetIsOver, untilMenusAreFree } from './launcher';

const RETRY_AFTER_MS = 60_000;

/** The rest of the brick, as the guard needs it. */
export interface Guarded {
  wishes(): Wishes;
  /** Why the guard is not to be tried, if it is not. */
  obstacle(): UnguardedReason | undefined;
  /** Gives false if the flash has no room. With `afresh`, a copy that is there is replaced. */
  install(afresh: boolean): Promise<boolean>;
  /** Gives what puts back the sensors' types and the screen after the firmware has reset them. */
  beforeReset(): Promise<() => void>;
  /** The guard is gone while it had something to stop, and the motors coast. */
  vanished(): void;
  tripped(cause: TripCause): void;
}

/** The life of the guard program on one brick: it starts before a motion, and gives way to programs and the menus. */
export class Guard {
  readonly counters: Counters;
  readonly heartbeat: Heartbeat;
  isRunning = false;
  fileHandle = 0;
  /** While the guard starts or ends, the firmware's counters mean nothing. */
  change: Promise<void> | undefined;
  /** Rises with each such change. */
  changes = 0;
  #starting: Promise<void> | undefined;
  #failedAt = -Infinity;
  #lastTrip: { cause: TripCause; at: number } | undefined;

  constructor(
    private readonly link: Link,
    private readonly brick: Guarded,
  ) {
    this.counters = new Counters(link);
    this.heartbeat = new Heartbeat(
      link,
      () => brick.wishes(),
      () => this.#trip('silence'),
    );
    void link.closed.then(() => this.heartbeat.stop());
  }

  /** Why a motion that starts now would have only its travel limit, if it would. */
  get unguardedReason(): UnguardedReason | undefined {
    if (this.isRunning) return undefined;
    if (this.link.clock.now() - this.#failedAt < RETRY_AFTER_MS) return this.brick.obstacle() ?? 'did_not_start';
    return this.brick.obstacle() ?? (this.brick.wishes().brakesOnSilence ? 'already_moving' : undefined);
  }

  /** Whether a motion has to wait for `start`. */
  get isNeeded(): boolean {
    return this.change !== undefined || (!this.isRunning && this.unguardedReason === undefined);
  }

  describe(isProgramRunning: boolean): Protection {
    const reason = isProgramRunning ? 'program_running' : this.unguardedReason;
    const trip = this.#lastTrip;
    return {
      kind: isProgramRunning ? 'none' : reason ? 'travel_limit' : 'guard',
      ...(reason ? { reason } : { brakes_after_ms: this.heartbeat.brakeMs }),
      note: PROTECTION_NOTES[reason ?? 'guard'],
      guard_running: this.isRunning,
      ...(trip && {
        last_trip: {
          cause: trip.cause,
          note: TRIP_NOTES[trip.cause],
          seconds_ago: Math.round(secondsSince(this.link.clock, trip.at)),
        },
      }),
    };
  }

  async untilUnchanging(): Promise<void> {
    while (this.change) await this.change;
  }

  /** No program of the user's may be running. Afterwards the guard runs, or `unguardedReason` says why not. */
  start(): Promise<void> {
    return (this.#starting ??= this.#installAndLaunch().finally(() => (this.#starting = undefined)));
  }

  /** The motors coast afterwards, so none may be turning. Takes a guard that an earlier hub left behind too. */
  leave(isLeftOver = false): Promise<void> {
    return this.#inChange(async () => {
      if (!this.isRunning && !isLeftOver) return;
      // A start that was given up on may have come late.
      this.#failedAt = -Infinity;
      const restore = await this.brick.beforeReset();
      this.heartbeat.dismiss();
      this.isRunning = false;
      await untilGone(this.link);
      await this.#afterEnd(restore, isLeftOver);
    });
  }

  /** The end of any program cuts a sound short. */
  async leaveIfQuiet(isStillIdle: () => boolean): Promise<void> {
    if (!(await readPlaying(this.link)) && isStillIdle()) await this.leave();
  }

  /** While no program runs. A program that came and went unseen has wiped the ledger, as it has the counters. */
  loadLedger(): Promise<void> {
    return this.#inChange(async () => {
      if (!this.isRunning) await this.#report(await this.counters.load());
    });
  }

  zeroRotation(port: number): Promise<void> {
    return this.#inChange(() => this.counters.zeroRotation(port, this.isRunning));
  }

  /** A program of the user's has started or ended. That clears the counters, and may be what held up a start. */
  noteUsersProgram(): void {
    this.counters.forget();
    this.#failedAt = -Infinity;
  }

  /** Is told each answer to whether the guard is the brick's program. */
  noteProgram(isGuard: boolean): void {
    if (this.change || isGuard || !this.isRunning) return;
    const { brakesOnButton } = this.brick.wishes();
    this.isRunning = false;
    this.heartbeat.stop();
    this.#inChange(async () => {
      const ledger = await this.#afterEnd(await this.brick.beforeReset(), false);
      if (brakesOnButton && !ledger?.hasLeft) this.#trip('button');
    }).catch((error: unknown) => this.link.close(error));
    if (brakesOnButton) this.brick.vanished();
  }

  noteStatus(status: GuardStatus): void {
    this.heartbeat.note(status);
    if (status.trip && !this.heartbeat.isClearing) this.#trip(status.trip);
  }

  async #installAndLaunch(): Promise<void> {
    // A file of the right name and size can still be damaged, so the second try is with a new copy.
    for (const afresh of [false, true]) {
      await this.untilUnchanging();
      if (!this.isNeeded || !(await this.brick.install(afresh))) return;
      let areMenusFree = true;
      await this.#inChange(async () => {
        if (this.unguardedReason !== undefined) return;
        areMenusFree = await untilMenusAreFree(this.link);
        if (areMenusFree) await this.#launch();
      });
      if (!areMenusFree) break;
    }
    if (!this.isRunning && this.unguardedReason === undefined) this.#failedAt = this.link.clock.now();
  }

  async #launch(): Promise<void> {
    const { link, counters } = this;
    const restore = await this.brick.beforeReset();
    if (counters.isCarrying) await counters.load();
    this.fileHandle = await nextFileHandle(link);
    const totals = await counters.readTotals();
    this.isRunning = await launch(link);
    if (this.isRunning) {
      counters.carry(totals);
      this.heartbeat.start();
    } else {
      await untilGone(link);
      await untilLateResetIsOver(link);
      await counters.carryOnFrom(totals);
    }
    await counters.save(this.isRunning);
    restore();
  }

  async #afterEnd(restore: () => void, isTripNews: boolean): Promise<Ledger | undefined> {
    await untilLateResetIsOver(this.link);
    const ledger = await this.counters.load();
    restore();
    await this.#report(ledger, isTripNews);
    return ledger;
  }

  async #report(ledger: Ledger | undefined, isNews = true): Promise<void> {
    if (!ledger?.trip) return;
    await this.counters.save(false);
    if (isNews) this.#trip(ledger.trip);
  }

  #trip(cause: TripCause): void {
    this.#lastTrip = { cause, at: this.link.clock.now() };
    this.heartbeat.isClearing = this.isRunning;
    this.brick.tripped(cause);
    this.heartbeat.update();
  }

  /** If the work fails, nobody knows what runs or what was counted, which only a new connection finds out. */
  #inChange(work: () => Promise<void>): Promise<void> {
    const done = (this.change ?? Promise.resolve()).then(work).catch(async (error: unknown) => {
      if (!hasCode(error, 'DISCONNECTED')) await this.link.close(error);
      throw error;
    });
    const change = done
      .catch(() => {})
      .then(() => {
        if (this.change === change) this.change = undefined;
      });
    this.change = change;
    this.changes++;
    return change.then(() => done);
  }
}
