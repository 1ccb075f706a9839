import type { Handlers as ToolHandlers, ToolNameOf } from '#shared/catalog';
import type { Call, HubServices } from '#main/hub/device';
import type { Board } from '../board';
import type { Boards } from '../boards';
import type { Command } from '../link/commands';
import type { Reply } from '../link/replies';
import type { Viewer } from '../viewer';

export interface Context {
  call: Call;
  services: HubServices;
  boards: Boards;
  viewer: Viewer;
  /** The caller's board, connected until the call ends. */
  board: () => Promise<Board>;
}

export type MicrobitToolName = ToolNameOf<'microbit'>;

export type Handlers<Names extends MicrobitToolName> = ToolHandlers<Names, Context>;

export async function send({ board, call }: Context, command: Command): Promise<Reply> {
  return (await board()).session.send(command, { signal: call.signal });
}
