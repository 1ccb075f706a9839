import * as z from 'zod';
import { hasLimits, joint, robotProfile, sensorMount, type Joint } from '#shared/robot/profile';
import type { Document } from '#main/platform/document';

/** What is stored about one robot. A device may keep more in the same file. */
export const robotFile = z.looseObject({
  profile: robotProfile.partial().optional(),
  joints: z.array(joint).optional(),
  mounts: z.array(sensorMount).optional(),
});

/** A release that knows no soft limits must not take the file for one of its own. */
export const ROBOT_FILE_VERSION = 2;

type Stored = Pick<z.output<typeof robotFile>, 'profile' | 'joints' | 'mounts'>;

export interface RobotMemory extends Pick<Document<typeof robotFile>, 'isReadable'> {
  readonly value: Stored;
  update(changes: (value: Stored) => Stored): Promise<void>;
}

export function jointOn(memory: RobotMemory, port: string): Joint | undefined {
  return memory.value.joints?.find((one) => one.port === port);
}

/** Such a motor never coasts, and nears its targets slowly enough for any stop to end short of them. */
export function isLimited(memory: RobotMemory, port: string): boolean {
  const limited = memory.isReadable ? jointOn(memory, port) : undefined;
  return limited !== undefined && hasLimits(limited);
}
