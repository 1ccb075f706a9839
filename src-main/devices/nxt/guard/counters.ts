import { randomInt } from 'node:crypto';
import type { Link } from '../link/link';
import { COUNTERS, readLedger, writeCarried, writeLedger, type Counts, type Ledger } from '../protocol/guard';
import { readEpoch, writeEpoch } from '../protocol/guard';
import { getOutputState, resetRotationCount, type OutputSample } from '../protocol/outputs';
import { Status, tolerateStatus } from '../protocol/status';
import { URGENT } from './launcher';

const PORTS = [0, 1, 2];
const NOTHING: Counts = { tachoCount: 0, blockCount: 0, rotationCount: 0 };

const newEpoch = (): number => randomInt(1, 2 ** 31);
const withoutIoMaps = tolerateStatus(Status.noSuchModule, Status.outsideIoMap, Status.unknownOpcode);

function combine(counts: Counts, change: (counter: keyof Counts) => number): Counts {
  const combined = { ...NOTHING };
  for (const counter of COUNTERS) combined[counter] = counts[counter] + change(counter);
  return combined;
}

/**
 * The motors' counters as they would be had the guard never started or ended. What those resets took away is kept on
 * the brick, so that it lasts as long as the counters themselves: past a hub, but not past a program or a power cut.
 */
export class Counters {
  /** Names this unbroken run of the counters. It is kept on the brick too, so that a later connection can tell it. */
  epoch = newEpoch();
  #carried: Counts[] = [];

  constructor(private readonly link: Link) {}

  get isCarrying(): boolean {
    return this.#carried.length > 0;
  }

  carriedOf(port: number): Counts {
    return this.#carried[port] ?? NOTHING;
  }

  adjust<Sample extends OutputSample & Partial<Counts>>(port: number, sample: Sample): Sample {
    const { tachoCount, blockCount, rotationCount } = this.carriedOf(port);
    return {
      ...sample,
      blockCount: sample.blockCount + blockCount,
      rotationCount: sample.rotationCount + rotationCount,
      ...(sample.tachoCount !== undefined && { tachoCount: sample.tachoCount + tachoCount }),
    };
  }

  renewEpoch(): void {
    this.epoch = newEpoch();
  }

  /** While no program runs. Takes over the brick's epoch, or begins one. */
  async identify(): Promise<void> {
    const found = await this.link.request(readEpoch(), URGENT).catch(withoutIoMaps);
    this.epoch = found ?? newEpoch();
    if (found === null) await this.link.request(writeEpoch(this.epoch), URGENT);
  }

  forget(): void {
    this.#carried = [];
    this.renewEpoch();
  }

  /** While no program runs. Firmware without IO maps has no ledger. */
  async load(): Promise<Ledger | undefined> {
    const ledger = await this.link.request(readLedger(), URGENT).catch(withoutIoMaps);
    if (this.isCarrying && !ledger) this.renewEpoch();
    this.#carried = ledger?.carried.map((counts, port) => combine(counts, () => ledger.counts[port] ?? 0)) ?? [];
    return ledger;
  }

  /** Also takes a trip out of the ledger, so that it is reported once. */
  save(isGuardRunning: boolean): Promise<void> {
    const carried = PORTS.map((port) => this.carriedOf(port));
    this.link.post(writeEpoch(this.epoch));
    return this.link.request(isGuardRunning ? writeCarried(carried) : writeLedger(carried), URGENT);
  }

  readTotals(): Promise<Counts[]> {
    return Promise.all(
      PORTS.map(async (port) => this.adjust(port, await this.link.request(getOutputState(port), URGENT))),
    );
  }

  /** After a reset that has left the firmware's own counters at 0. */
  carry(totals: Counts[]): void {
    this.#carried = totals;
  }

  /** After a start that failed, with or without a reset. */
  async carryOnFrom(totals: Counts[]): Promise<void> {
    this.#carried = [];
    const present = await this.readTotals();
    this.carry(totals.map((counts, port) => combine(counts, (counter) => -(present[port]?.[counter] ?? 0))));
  }

  /** The guard keeps one count for all three counters, so while it runs the firmware's must stay equal. */
  async zeroRotation(port: number, isGuardRunning: boolean): Promise<void> {
    let rotationCount = 0;
    if (isGuardRunning) rotationCount -= (await this.link.request(getOutputState(port))).rotationCount;
    else await this.link.request(resetRotationCount(port));
    if (!this.isCarrying) return;
    this.#carried[port] = { ...this.carriedOf(port), rotationCount };
    await this.save(isGuardRunning);
  }
}
