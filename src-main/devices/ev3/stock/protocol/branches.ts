// Byte code that decides on the brick.
import { EDITOR_SLOT, encode, MOVE, statusOf, STOPPED, USER_SLOT, type Operation } from './operations';
import { littleEndian, type Parameter } from './parameters';

export const JUMP_IF = { greater: 0x6a, unequal: 0x72, atMost: 0x76 };
/** No result goes to this local, since the brick writes only one byte of a status, and all four are compared. */
const STATUS = { local: 8 };

/** `by` counts from the end of the jump. It always takes two bytes, so that a jump's length is known beforehand. */
export function jump(opcode: number, left: Parameter, right: Parameter, by: number): number[] {
  return [...encode(opcode, left, right), 0x82, ...littleEndian(by, 2)];
}

const skipAt =
  (opcode: number) =>
  (left: Parameter, right: Parameter, code: number[]): number[] => [...jump(opcode, left, right, code.length), ...code];

export const ifEqual = skipAt(JUMP_IF.unequal);
export const ifGreater = skipAt(JUMP_IF.atMost);
export const ifAtMost = skipAt(JUMP_IF.greater);
export const ifFree = (slot: number, code: number[]): number[] => [
  ...statusOf(slot, STATUS),
  ...ifEqual(STATUS, STOPPED, code),
];
export const ifNoProgram = (code: number[]): number[] => ifFree(USER_SLOT, ifFree(EDITOR_SLOT, code));

/** It gives false, without asking, while a program or the brick's editor runs. */
export const unlessProgram = (flag: Operation<boolean>): Operation<boolean> => ({
  ...flag,
  code: (at) => [...encode(MOVE, 0, { global: at }), ...ifNoProgram(flag.code(at))],
});
