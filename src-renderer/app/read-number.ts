import type * as z from 'zod';

export interface NumberRule {
  min?: number;
  max?: number;
  isWhole?: boolean;
  /** Is shown beside the text, and may be typed after the number. */
  unit?: string;
}

export type NumberReading = { value: number; problem?: never } | { value?: never; problem: string };

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/;
/** 1,000 and 1.000 are a thousand in some countries, and one in others. */
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/** The limits of the tool or the setting that gets the number. */
export function ruleOf({ minValue, maxValue, format }: z.ZodNumber, unit?: string): NumberRule {
  return { min: minValue ?? undefined, max: maxValue ?? undefined, isWhole: format === 'safeint', unit };
}

/** Gives the number that the text can only mean, or what to type instead. It never drops or rounds anything. */
export function readNumber(typed: string, rule: NumberRule): NumberReading {
  const { min = -Infinity, max = Infinity, isWhole, unit = '' } = rule;
  const whole = typed.trim().toLowerCase().replace(/^−/, '-');
  const text = unit && whole.endsWith(unit.toLowerCase()) ? whole.slice(0, -unit.length).trim() : whole;
  const value = Number(text.replace(',', '.')) + 0;
  if (!DECIMAL.test(text) || !Number.isFinite(value))
    return { problem: isWhole ? 'Type one whole number.' : 'Type one number, such as 12.5.' };
  if (MAYBE_THOUSANDS.test(text)) {
    const thousands = Number(text.replace(/[.,]/, ''));
    // The window itself writes a point, so a point is in doubt only where the thousands would be taken too.
    const fits = rule.max !== undefined && thousands >= min && thousands <= max;
    if (fits) return { problem: `If you mean ${thousands}, type that.` };
    if (text.includes(',')) return { problem: `Type ${thousands} or ${value}.` };
  }
  if (isWhole && !Number.isInteger(value)) return { problem: 'Type a whole number.' };
  return value < min || value > max ? { problem: `Use ${min} to ${max}.` } : { value };
}
