// The guard on the real firmware, in virtual time, beside the same faults with it turned off.
import { endure, LINKS } from '../e2e/support/false-trips';
import { FAULTS, leaveReplyUnread, rigIn, SITUATIONS, watchAfter } from '../e2e/support/faults';
import type { Aftermath, RigOptions, Situation } from '../e2e/support/faults';
import { firmwarePeer } from '../e2e/support/firmware-peer';
import type { PeerFactory } from '../e2e/support/peer';
import { measureSlowLink, worstOf } from '../e2e/support/precision';
import { BLUETOOTH_LATENCY_MS } from '../e2e/support/rig';
import type { Row } from './report';

const ENDURANCE_MINUTES = 30;
/** Spread over one heartbeat and one step of the guard. */
const MOMENTS_MS = [700, 704, 708, 712, 716, 720];

interface Case {
  what: string;
  situation: Situation;
  fault: typeof leaveReplyUnread;
  target: { offMs: number; degrees?: number; latches?: boolean };
  latencyMs?: number;
}

const full = SITUATIONS['full power'];
const killed = FAULTS['hub killed'];
const CASES: Case[] = [
  {
    what: 'Cable pulled at full power',
    situation: full,
    fault: FAULTS['cable pulled'],
    target: { offMs: 120, degrees: 150 },
  },
  { what: 'Hub killed at full power', situation: full, fault: killed, target: { offMs: 120, degrees: 150 } },
  { what: 'Hub killed, motor blocked', situation: SITUATIONS.blocked, fault: killed, target: { offMs: 120 } },
  { what: 'Hub killed during a hold', situation: SITUATIONS.holding, fault: killed, target: { offMs: 120 } },
  {
    what: 'Hub killed, a load pulls along',
    situation: SITUATIONS['pulled along'],
    fault: killed,
    target: { offMs: 120 },
  },
  {
    what: 'Hub killed, blocked, reply unread',
    situation: SITUATIONS.blocked,
    fault: leaveReplyUnread,
    target: { offMs: 650 },
  },
  { what: 'Orange button', situation: full, fault: FAULTS['orange button'], target: { offMs: 100, latches: true } },
  {
    what: 'Dark grey button',
    situation: full,
    fault: FAULTS['dark grey button'],
    target: { offMs: 100, latches: true },
  },
  {
    what: 'Hub killed over Bluetooth',
    situation: full,
    fault: killed,
    target: { offMs: 300 },
    latencyMs: BLUETOOTH_LATENCY_MS,
  },
];

async function worstAftermath(
  { situation, fault, latencyMs }: Case,
  options: RigOptions,
  moments: number[],
): Promise<Aftermath> {
  const all: Aftermath[] = [];
  for (const afterMs of moments)
    all.push(await watchAfter(await rigIn(firmwarePeer, situation, { ...options, latencyMs, afterMs }), fault));
  return {
    offMs: Math.max(...all.map(({ offMs }) => offMs)),
    degrees: Math.max(...all.map(({ degrees }) => degrees)),
    isLatched: all.every(({ isLatched }) => isLatched),
  };
}

function describe({ offMs, degrees, latches }: Case['target']): string {
  const parts = [offMs === Infinity ? 'still powered after 2.5 s' : `off in ${offMs} ms`];
  if (degrees !== undefined) parts.push(`at rest within ${Math.round(degrees)}°`);
  if (latches !== undefined) parts.push(latches ? 'latches' : 'no latch');
  return parts.join(', ');
}

async function faultRow(one: Case): Promise<Row> {
  const { target } = one;
  const ours = await worstAftermath(one, {}, MOMENTS_MS);
  const unguarded = await worstAftermath(one, { guard: 'off' }, MOMENTS_MS.slice(0, 1));
  const asked = ({ offMs, degrees, isLatched }: Aftermath): string =>
    describe({ offMs, degrees: target.degrees && degrees, latches: target.latches && isLatched });
  return {
    what: one.what,
    ours: asked(ours),
    baseline: `${asked(unguarded)}, no guard`,
    target: describe(target),
    met:
      ours.offMs <= target.offMs &&
      ours.degrees <= (target.degrees ?? Infinity) &&
      ours.isLatched === (target.latches ?? false),
  };
}

async function landingRow(): Promise<Row> {
  const [ours, unguarded] = [worstOf(await measureSlowLink('jitter')), worstOf(await measureSlowLink('jitter', 'off'))];
  const figures = ({ overshoot, error }: typeof ours): string =>
    `${Math.max(0, overshoot).toFixed(1)}°, ${error.toFixed(1)}°`;
  return {
    what: 'Jitter and 100 ms stalls: overshoot, final error',
    ours: `${figures(ours)}, ${ours.unfinished} unfinished`,
    baseline: `${figures(unguarded)}, no guard`,
    target: 'at most 5°, 1°, 0',
    met: ours.overshoot <= 5 && ours.error <= 1 && ours.unfinished === 0,
  };
}

export async function benchGuard(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const one of CASES) rows.push(await faultRow(one));
  return [...rows, await landingRow()];
}

export async function benchFalseTrips(createPeer: PeerFactory): Promise<Row[]> {
  const rows: Row[] = [];
  for (const link of Object.keys(LINKS) as (keyof typeof LINKS)[]) {
    const { motions, failed, trips } = await endure(createPeer, link, ENDURANCE_MINUTES);
    rows.push({
      what: `False trips in ${ENDURANCE_MINUTES} minutes, ${link}`,
      ours: `${trips}, and ${failed} of ${motions} motions failed`,
      baseline: '',
      target: 'none',
      met: trips === 0 && failed === 0,
    });
  }
  return rows;
}
