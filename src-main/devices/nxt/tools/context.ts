import type { Handlers as ToolHandlers, ToolNameOf } from '#shared/catalog';
import type { HubServices } from '#main/hub/device';
import type { RobotContext } from '#main/robot/body';
import type { Bindings } from '../bindings';
import type { NxtReading } from '../body';
import type { Brick } from '../brick/brick';
import type { Bricks } from '../bricks';
import type { Dialer } from '../dialer';
import type { Simulations } from '../simulations';
import type { Viewer } from '../viewer';

export interface NxtParts {
  services: HubServices;
  dialer: Dialer;
  bricks: Bricks;
  bindings: Bindings;
  simulations: Simulations;
}

export interface Context extends NxtParts, RobotContext<NxtReading> {
  viewer: Viewer;
  /** The caller's brick, connected. Ask after checking the arguments, so that a mistake shows without a brick too. */
  brick(): Promise<Brick>;
  /** Makes this the brick that the call is about. */
  adopt(brick: Brick): Brick;
}

export type Handlers<Names extends ToolNameOf<'nxt'> = ToolNameOf<'nxt'>> = ToolHandlers<Names, Context>;
