import type * as z from 'zod';
import { invalidArgument } from '#shared/errors';
import { toNumber, type comparison, type Reading } from '#shared/robot/fields';

export type Condition = z.output<z.ZodObject<typeof comparison>> & { sensor_type: string };

const COMPARISONS = {
  lt: (value: number, threshold: number): boolean => value < threshold,
  lte: (value: number, threshold: number): boolean => value <= threshold,
  gt: (value: number, threshold: number): boolean => value > threshold,
  gte: (value: number, threshold: number): boolean => value >= threshold,
  eq: (value: number, threshold: number): boolean => value === threshold,
};

/** Throws if the three arguments do not go together. */
export function toPredicate({ sensor_type, condition, threshold }: Condition): (reading: Reading) => boolean {
  if (condition === 'pressed' || condition === 'released') {
    if (sensor_type !== 'touch') {
      throw invalidArgument(
        `${condition} is for touch sensors. For ${sensor_type}, use lt, lte, gt, gte or eq with a threshold.`,
      );
    }
    if (threshold !== undefined) throw invalidArgument(`${condition} takes no threshold. Leave it out.`);
    return ({ value }) => value === (condition === 'pressed');
  }
  if (threshold === undefined) throw invalidArgument(`${condition} needs a threshold. Give the value to compare with.`);
  return ({ value }) => COMPARISONS[condition](toNumber(value), threshold);
}
