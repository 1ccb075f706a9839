import type { Protection } from '#shared/devices/nxt/protection';
import { PRODUCT_NAME } from '#shared/product';
import type { Check, DeviceCheck, DoctorReport, Guide } from '#shared/setup/doctor';
import { runDoctor } from '#main/setup/doctor';
import { describeHost } from './hosts';
import { printJson } from './terminal';

const LABELS: Record<Check['status'], string> = { ok: 'ok', warning: 'note', failed: 'FAIL', skipped: '-' };
const LABEL_WIDTH = 6;

function describeCheck({ status, title, detail, next }: Check | DeviceCheck): string {
  const lines = [LABELS[status].padEnd(LABEL_WIDTH) + title, detail, next && `Next: ${next}`];
  return lines.filter(Boolean).join(`\n${' '.repeat(LABEL_WIDTH)}`);
}

function protectionCheck({ kind, note }: Protection): DeviceCheck {
  const titles = {
    guard: 'The guard protects the brick',
    travel_limit: 'Only the travel limit protects the brick',
    none: 'Nothing protects the brick',
  };
  return { device: 'nxt', status: kind === 'guard' ? 'ok' : 'warning', title: titles[kind], detail: note };
}

function describeGuide({ warnings, steps, undo }: Guide): string {
  return [
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...steps.map((step, index) => `${index + 1}. ${step}`),
    `To undo: ${undo}`,
    'Without administrator rights, hand over the note that "robot-nxt-control doctor --it-note" prints.',
  ].join('\n');
}

export function describeReport(report: DoctorReport): string {
  const { version, platform, connection, checks, brick, devices, guide, hosts } = report;
  return [
    `${PRODUCT_NAME} ${version} on ${platform}, connection ${connection}`,
    [...checks, ...(brick ? [protectionCheck(brick.protection)] : []), ...devices].map(describeCheck).join('\n'),
    ...(guide ? [describeGuide(guide)] : []),
    hosts.map(describeHost).join('\n'),
  ].join('\n\n');
}

export async function doctor({ json, itNote }: { json?: boolean; itNote?: boolean }): Promise<void> {
  const report = await runDoctor();
  if (!report.ok) process.exitCode = 1;
  if (json) return printJson(report);
  if (!itNote) return console.log(describeReport(report));
  console.log(
    report.guide?.itNote ?? 'Nothing that was found needs an administrator. The brick must be on and plugged in.',
  );
}
