import { invalidArgument, quote } from './errors';

/** The deepest argument of any tool, a struct for NetworkTables, needs far fewer. */
export const DEEPEST_NESTING = 32;

/**
 * Refuses arguments that would not come through JSON as they are: a number out of range would turn into null, and so
 * pass for absent, and deep nesting would overflow the stack.
 */
export function assertPlainJson(args: unknown): void {
  const visit = (value: unknown, depth: number, name: string | undefined): void => {
    const refuse = (problem: string): never => {
      throw invalidArgument(`In ${name === undefined ? 'the arguments' : quote(name)}, ${problem}`);
    };
    if (typeof value === 'number' && !Number.isFinite(value))
      refuse(`a number is ${Number.isNaN(value) ? 'undefined' : 'too large'} (${value}). Give a finite number.`);
    if (typeof value !== 'object' || value === null) return;
    if (depth >= DEEPEST_NESTING) refuse(`the nesting is over ${DEEPEST_NESTING} levels deep. Send flatter data.`);
    for (const [key, item] of Object.entries(value)) visit(item, depth + 1, name ?? key);
  };
  visit(args, 0, undefined);
}
