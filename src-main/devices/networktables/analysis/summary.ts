import { numbersIn } from '#shared/devices/networktables/fields';
import { NT_LIMITS } from '#shared/devices/networktables/limits';
import type { Summary } from '#shared/devices/networktables/tools/fields';
import { isNonFinite } from '../values/json';
import type { Row } from './thinner';

class Spread {
  count = 0;
  #min = Infinity;
  #max = -Infinity;
  #sum = 0;

  add(value: number): void {
    this.count++;
    this.#sum += value;
    if (value < this.#min) this.#min = value;
    if (value > this.#max) this.#max = value;
  }

  get result(): Pick<Summary, 'count' | 'min' | 'max' | 'mean'> {
    const { count } = this;
    const mean = this.#sum / count;
    return count === 0 ? { count } : { count, min: this.#min, max: this.#max, ...(Number.isFinite(mean) && { mean }) };
  }
}

/** One topic over a whole window, in memory that does not grow with it. */
export class Summariser {
  count = 0;
  #nonFinite = 0;
  #last: Row | undefined;
  #hasMoreFields = false;
  readonly #all = new Spread();
  readonly #enabled = new Spread();
  readonly #disabled = new Spread();
  readonly #fields = new Map<string, Spread>();

  add(row: Row, isEnabled: boolean | undefined): void {
    const { value } = row;
    this.count++;
    if (!this.#last || row.time >= this.#last.time) this.#last = row;
    if (typeof value === 'number') {
      this.#all.add(value);
      if (isEnabled !== undefined) (isEnabled ? this.#enabled : this.#disabled).add(value);
    } else if (isNonFinite(value)) this.#nonFinite++;
    else if (typeof value === 'object') this.#addFields(value);
  }

  get result(): Summary {
    if (!this.#last) return { count: 0 };
    const isNumeric = this.#all.count + this.#nonFinite === this.count;
    const isSplit = isNumeric && this.#enabled.count + this.#disabled.count > 0;
    const fields = [...this.#fields].map(([field, spread]) => [field, spread.result] as const);
    return {
      ...(isNumeric && this.#all.result),
      count: this.count,
      last_value: this.#last.value,
      last_time: this.#last.time,
      ...(isNumeric && this.#nonFinite > 0 && { non_finite: this.#nonFinite }),
      ...(isSplit && { enabled: this.#enabled.result, disabled: this.#disabled.result }),
      ...(fields.length > 0 && { fields: Object.fromEntries(fields) }),
      ...(this.#hasMoreFields && { fields_truncated: true }),
    };
  }

  #addFields(value: unknown): void {
    for (const [field, number] of numbersIn(value, NT_LIMITS.fields + 1)) {
      if (!this.#fields.has(field) && this.#fields.size < NT_LIMITS.fields) this.#fields.set(field, new Spread());
      const spread = this.#fields.get(field);
      if (spread) spread.add(number);
      else this.#hasMoreFields = true;
    }
  }
}
