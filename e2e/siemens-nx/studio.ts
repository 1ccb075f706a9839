// An MCP host of the built nx-mcp, with a workspace of its own.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ToolOutput } from '#shared/catalog';
import type { NxFailure } from '#shared/devices/siemens-nx/errors';
import type { Plane, Point, Units } from '#shared/devices/siemens-nx/geometry';
import { built, type Env, type Host, type Sandbox } from '../support/sandbox';

export const EXPERIMENTAL = { NX_MCP_ENABLE_EXPERIMENTAL: '1' };
export const BUILTIN = { NX_MCP_BACKEND: 'builtin' };

export const at = (x: number, y: number): Point => ({ x, y });
export const workspaceOf = ({ folder }: Sandbox): string => join(folder, 'wörk space');

export function nxEnv(sandbox: Sandbox): Env {
  mkdirSync(workspaceOf(sandbox), { recursive: true });
  return { NX_MCP_WORKSPACE: workspaceOf(sandbox), NX_MCP_STATE_DIR: join(sandbox.folder, 'nx-state') };
}

export class Studio {
  readonly call: Host['call'];
  #parts = 0;

  private constructor(
    readonly host: Host,
    readonly workspace: string,
  ) {
    this.call = host.call;
  }

  static async open(sandbox: Sandbox, env: Env = {}, command?: [string, ...string[]]): Promise<Studio> {
    const all = { ...nxEnv(sandbox), ...env };
    const host = await sandbox.stdio('modeller', all, command ?? [process.execPath, built('nx-mcp')]);
    return new Studio(host, workspaceOf(sandbox));
  }

  file(name: string): string {
    return join(this.workspace, name);
  }

  async toolNames(): Promise<string[]> {
    return (await this.host.client.listTools()).tools.map(({ name }) => name);
  }

  /** Throws if the call succeeds. */
  async failure(tool: string, args?: object): Promise<NxFailure> {
    const outcome = await this.call(tool as never, args as never).catch((error: unknown) => error);
    if (outcome instanceof Error) return JSON.parse(outcome.message);
    throw new Error(`${tool} succeeded with ${JSON.stringify(outcome)}`);
  }

  async code(tool: string, args?: object): Promise<string> {
    return (await this.failure(tool, args)).code;
  }

  /** Gives its path. */
  async newPart(units: Units = 'mm'): Promise<string> {
    const path = `parts/part-${++this.#parts}.prt`;
    await this.call('nx_create_part', { path, units });
    return path;
  }

  /** A sketch of lines from each point to the next. Gives its id. */
  async polyline(plane: Plane, points: Point[], name?: string): Promise<string> {
    const sketch_id = (await this.call('nx_create_sketch', { plane, name })).object.id;
    for (const [index, end] of points.slice(1).entries())
      await this.call('nx_sketch_line', { sketch_id, start: points[index] ?? end, end });
    return sketch_id;
  }

  async rectangle(plane: Plane = 'XY', corner1: Point = at(0, 0), corner2: Point = at(20, 10)): Promise<string> {
    const sketch_id = await this.polyline(plane, []);
    await this.call('nx_sketch_rectangle', { sketch_id, corner1, corner2 });
    await this.call('nx_finish_sketch', { sketch_id });
    return sketch_id;
  }

  /** By default 20 x 10 x 12.5. */
  async block(...rectangle: Parameters<Studio['rectangle']>): Promise<ToolOutput<'nx_extrude'>> {
    return this.call('nx_extrude', { sketch_id: await this.rectangle(...rectangle), distance: 12.5 });
  }
}

/** Five holes along one arm and two more along the other, each 4.9 mm across, in beams of 7.8 mm. */
export const BRACKET_VOLUME = (39.8 * 7.8 + 16 * 7.8 - 7 * Math.PI * 2.45 ** 2) * 7.8;
