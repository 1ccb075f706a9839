// The firmware's brake holds a motor under power for as long as the brick is on, and a timed command can end in nothing
// else but coasting. So a small program of ours counts a time down for each motor, and then lets that motor go. It can
// start no motor, and it ends once it has nothing left to count, or as soon as the user's own program runs.
import { EV3_MOTOR_PORTS, type Ev3MotorPort } from '#shared/devices/ev3/ports';
import { ifEqual, ifFree, ifNoProgram, jump, JUMP_IF } from './branches';
import { action, coast, encode, isRunningIn, startIn, together, type Operation } from './operations';
import { SIGNATURE, SUBTRACT, TIME_IN, USER_SLOT } from './operations';
import { assertWithin, littleEndian } from './parameters';

/** In the brick's memory, out of sight of its menu, and gone when it is switched off. */
export const TIMER_PATH = '/tmp/release-timer.rbf';
/** Only LEGO's debugger and factory tests use this one. A program in it clears no count and leaves the menu alone. */
export const SPARE_SLOT = 3;
export const PROGRAM_HEADER_BYTES = 28;

const TICK_MS = 100;
const MOST_TICKS = 30;
const BYTE_CODE_VERSION = 104;
const JUMP_BYTES = 6;
const END = 0x0a;
/** The locals of the command that starts it, and of the program itself. */
const OWN = { size: { local: 12 }, image: { local: 16 }, due: { local: 0 }, bytes: 12 };

const ticksOf = (port: Ev3MotorPort): { global: number } => ({ global: 4 * EV3_MOTOR_PORTS.indexOf(port) });

function countDown(port: Ev3MotorPort): number[] {
  return [...encode(SUBTRACT, ticksOf(port), 1, ticksOf(port)), ...ifEqual(ticksOf(port), 0, coast(port).code(0))];
}

/** It waits first, so that the command that starts it has given it a time before it looks for one. */
function timerCode(): number[] {
  const wait = [...encode(TIME_IN, TICK_MS, OWN.due), ...encode(0x86, OWN.due)];
  const counting = EV3_MOTOR_PORTS.flatMap(countDown);
  const beforeJumps = wait.length + ifFree(USER_SLOT, counting).length;
  const again = EV3_MOTOR_PORTS.flatMap((port, index) =>
    jump(JUMP_IF.greater, ticksOf(port), 0, -(beforeJumps + (index + 1) * JUMP_BYTES)),
  );
  return [...wait, ...ifFree(USER_SLOT, [...counting, ...again]), END];
}

/** A program of one thread. */
function toImage(code: number[], globalBytes: number, localBytes: number): Buffer {
  const image = [
    ...littleEndian(PROGRAM_HEADER_BYTES + code.length, 4),
    ...littleEndian(BYTE_CODE_VERSION, 2),
    ...littleEndian(1, 2),
    ...littleEndian(globalBytes, 4),
  ];
  const thread = [PROGRAM_HEADER_BYTES, 0, localBytes].flatMap((value) => littleEndian(value, 4));
  return Buffer.from([...Buffer.from(SIGNATURE), ...image, ...thread, ...code]);
}

export const TIMER_IMAGE = toImage(timerCode(), 4 * EV3_MOTOR_PORTS.length, OWN.bytes);

/**
 * It does nothing if the timer runs already. Beside a program or the editor, the brick would load it, never start it,
 * and keep it.
 */
export const startTimer: Operation = action(ifNoProgram(startIn(SPARE_SLOT, TIMER_PATH, OWN.size, OWN.image)));

export const tryTimer: Operation<readonly [void, boolean]> = together([startTimer, isRunningIn(SPARE_SLOT)]);

/** In place of any earlier time for that motor. After a time of 0, the timer leaves it alone. */
export function releaseAfter(port: Ev3MotorPort, ms: number): Operation {
  const ticks = Math.ceil(ms / TICK_MS);
  assertWithin('The length of a hold', ticks, 0, MOST_TICKS);
  return action(encode(0x7e, SPARE_SLOT, 0, ticksOf(port).global, 4, ticks), [port]);
}
