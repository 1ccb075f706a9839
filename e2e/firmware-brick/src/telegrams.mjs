// Builders for the few telegrams that the self-test and the baseline need. Not a driver.

export const OUTPUT_MODE = Object.freeze({ on: 1, brake: 2, regulated: 4 });
export const REGULATION = Object.freeze({ none: 0, speed: 1, sync: 2 });
export const RUN_STATE = Object.freeze({ idle: 0, running: 0x20 });

export const uint32 = (value) => [value & 0xff, (value >> 8) & 0xff, (value >> 16) & 0xff, value >>> 24];

/** A file name as the fixed 20-byte field. */
export const fileName = (name) => [...Buffer.from(name.padEnd(20, '\0'))];

export function setOutput(
  port,
  { power = 0, mode = 0, regulation = 0, turnRatio = 0, runState = RUN_STATE.running, limit = 0, reply = true },
) {
  return [
    reply ? 0x00 : 0x80,
    0x04,
    port,
    power & 0xff,
    mode,
    regulation,
    turnRatio & 0xff,
    runState,
    ...uint32(limit),
  ];
}

export const getOutput = (port) => [0x00, 0x06, port];

/** @param {Buffer} reply */
export function parseOutput(reply) {
  return {
    power: reply.readInt8(4),
    mode: reply[5],
    runState: reply[8],
    limit: reply.readUInt32LE(9),
    tachoCount: reply.readInt32LE(13),
    blockTachoCount: reply.readInt32LE(17),
    rotationCount: reply.readInt32LE(21),
  };
}
