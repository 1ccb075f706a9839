// The live and offline tools in this process, against a server on loopback that the test plays the robot of.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { onTestFinished } from 'vitest';
import { TOOLS, type ToolName, type ToolOutput } from '#shared/catalog';
import { parseArguments } from '#shared/tools/arguments';
import type { ToolDefinition, ToolResult } from '#shared/tools/definition';
import { NtServer } from '#main/devices/networktables/demo/server';
import { LiveService } from '#main/devices/networktables/live/service';
import { runOffline } from '#main/devices/networktables/recordings/offline-handlers';
import type { Host } from './sandbox';

/** Concurrent tests have to pass their own. */
export type OnFinished = typeof onTestFinished;

export function createFolder(onFinished: OnFinished = onTestFinished): string {
  const folder = mkdtempSync(join(tmpdir(), 'nt-'));
  onFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Arguments and results are held to the tool's definition, extra fields included. */
function checked(
  folder: string,
  run: (tool: ToolName, args: object, signal: AbortSignal) => Promise<ToolResult>,
): Host['call'] {
  return async (name, args, options) => {
    const tool: ToolDefinition = TOOLS[name];
    const given = { ...parseArguments(name, tool, args), output_dir: folder };
    const result: unknown = JSON.parse(
      JSON.stringify(await run(name, given, options?.signal ?? new AbortController().signal)),
    );
    if (!isDeepStrictEqual(tool.output.parse(result), result))
      throw new Error(`${name} gave undeclared fields: ${JSON.stringify(result)}`);
    return result as ToolOutput<typeof name>;
  };
}

export const offlineIn = (folder: string): Host['call'] => checked(folder, runOffline);

export interface NtRig {
  server: NtServer;
  folder: string;
  call: Host['call'];
  offline: Host['call'];
  /** Another server on the same port, as after a reboot. */
  restart: (prepare: (server: NtServer) => void, now?: () => number) => Promise<NtServer>;
}

/** `prepare` sets the robot's topics before the client connects. */
export async function createNtRig(
  onFinished: OnFinished,
  prepare: (server: NtServer) => void = () => {},
  protocols?: string[],
): Promise<NtRig> {
  const folder = createFolder(onFinished);
  let server = await NtServer.start({ protocols });
  const { port } = server;
  const service = new LiveService();
  onFinished(async () => {
    await service.close();
    await server.close();
  });
  const call = checked(folder, (tool, args, signal) =>
    service.run({ callerId: 1, isPerson: false, tool, args }, { signal, onEnded: () => {} }),
  );
  prepare(server);
  const { error } = await call('nt_connect', { server_port: port, timeout_seconds: 30 });
  if (error) throw new Error(error);
  const restart: NtRig['restart'] = async (prepareNext, now) => {
    await server.close();
    prepareNext((server = await NtServer.start({ port, now })));
    return server;
  };
  return { server, folder, call, offline: offlineIn(folder), restart };
}

export function packDoubles(...values: number[]): Uint8Array {
  return new Uint8Array(Float64Array.from(values).buffer);
}

export function addPoseSchemas(server: NtServer): void {
  server.addSchema('struct:Translation2d', 'double x;double y');
  server.addSchema('struct:Rotation2d', 'double value');
  server.addSchema('struct:Pose2d', 'Translation2d translation;Rotation2d rotation');
}

export const pose = (x: number, y: number, value: number): object => ({ translation: { x, y }, rotation: { value } });
