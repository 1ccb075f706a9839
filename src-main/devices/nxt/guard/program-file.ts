import { createHash } from 'node:crypto';
import compiled from './compiled.json';

const data = Buffer.from(compiled.base64, 'base64');

/** The name tells the version, since reading the file back would take five seconds over Bluetooth. */
export const GUARD_FILE = {
  name: `RobotGuard-${createHash('sha256').update(data).digest('hex').slice(0, 4)}.rxe`,
  data,
};

/** Of this version or any other. */
export const isGuardName = (name: string): boolean => /^RobotGuard-[0-9a-f]{4}\.rxe$/i.test(name);
