import type { Ev3View } from '#shared/add-ons/ev3';
import { hasCode, messageOf, toErrorData } from '#shared/errors';
import type { StopReport } from '#shared/hub-protocol';
import type { ToolResult } from '#shared/tools/definition';
import { ev3Tools } from '#shared/tools/ev3';
import type { AddOnDevice, Call, HubServices } from '#main/hub/device';
import type { Brick, Dial } from './brick';
import { Bricks, type Target } from './bricks';
import { brickHandlers } from './tools/brick-handlers';
import type { Context } from './tools/context';
import { driveHandlers } from './tools/drive-handlers';
import { windowHandlers } from './tools/window-handlers';
import { Viewer } from './viewer';

const HANDLERS = { ...driveHandlers, ...brickHandlers, ...windowHandlers };
const DRY_RUN_NOTE = 'Dry run: no brick was contacted, and this is simulated. Set EV3_DRY_RUN=0 for the real one.';
const STOP_NOTE = 'The person pressed STOP.';

function markDryRun(result: ToolResult, isDryRun: boolean): ToolResult {
  if (!isDryRun) return { ...result, dry_run: false };
  return { ...result, dry_run: true, simulated: true, note: [result.note, DRY_RUN_NOTE].filter(Boolean).join(' ') };
}

async function stopBrick(brick: Brick): Promise<StopReport> {
  const name = `EV3 (${brick.address})`;
  if (!brick.link) {
    brick.claims.clear(STOP_NOTE);
    const problem = `${name} is out of reach. It ends its move by itself within 5 s.`;
    return { stopped: [], problems: brick.mayBeMoving ? [problem] : [] };
  }
  return brick.stop(STOP_NOTE, { endsProgram: true }).then(
    () => ({ stopped: [name], problems: [] }),
    (error: unknown) => ({ stopped: [], problems: [`${name}: ${messageOf(error)}`] }),
  );
}

export function createEv3(services: HubServices, dial?: Dial): AddOnDevice<Ev3View> {
  const bricks = new Bricks(services, dial);
  const viewer = new Viewer(services.clock, bricks);

  async function run(call: Call, args: object): Promise<ToolResult> {
    let used: Target | undefined;
    const target = (): Target =>
      (used ??= call.client.role === 'person' ? viewer.target : bricks.targetOf(call.client.env));
    const connect: Context['connect'] = async () => {
      const link = await target().brick.connect(target().login);
      bricks.noteSuccess(target());
      viewer.offer(target());
      return link;
    };
    const handler = HANDLERS[call.tool as keyof typeof HANDLERS];
    try {
      const result = await handler(args as never, { call, services, bricks, viewer, target, connect });
      return Object.hasOwn(ev3Tools, call.tool) ? markDryRun(result, used?.brick.isDryRun ?? false) : result;
    } catch (error) {
      if (used && !hasCode(error, 'INVALID_ARGUMENT', 'PORT_BUSY', 'CANCELLED'))
        used.brick.lastError = toErrorData(error);
      throw error;
    }
  }

  return {
    run,
    async stop() {
      const reports = await Promise.all(bricks.all.map(({ brick }) => stopBrick(brick)));
      return {
        stopped: reports.flatMap(({ stopped }) => stopped),
        problems: reports.flatMap(({ problems }) => problems),
      };
    },
    // No move outlasts its call, which the hub cancels when the client leaves.
    release() {},
    get isBusy() {
      return bricks.all.some(({ brick }) => brick.claims.isBusy);
    },
    async close() {
      await Promise.allSettled(bricks.all.map(({ brick }) => brick.letGo('The hub is shutting down.')));
    },
    look: (wanted) => viewer.look(wanted),
  };
}
