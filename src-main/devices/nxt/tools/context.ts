import type { DEVICE_TOOLS, ToolArguments, ToolOutput } from '#shared/tools/catalog';
import type { Call, HubServices } from '#main/hub/device';
import type { Logs } from '#main/telemetry/logs';
import type { Bindings } from '../bindings';
import type { Brick } from '../brick/brick';
import type { Bricks } from '../bricks';
import type { Dialer } from '../dialer';
import type { Simulations } from '../simulations';

export interface NxtParts {
  services: HubServices;
  dialer: Dialer;
  bricks: Bricks;
  bindings: Bindings;
  simulations: Simulations;
  logs: Logs;
}

export interface Context extends NxtParts {
  call: Call;
  /** The caller's brick, connected. Ask after checking the arguments, so that a mistake shows without a brick too. */
  brick(): Promise<Brick>;
  /** Makes this the brick that the call is about. */
  adopt(brick: Brick): Brick;
}

export type Handlers<Names extends keyof typeof DEVICE_TOOLS.nxt = keyof typeof DEVICE_TOOLS.nxt> = {
  [Name in Names]: (args: ToolArguments<Name>, context: Context) => Promise<ToolOutput<Name>>;
};
