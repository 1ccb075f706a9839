import * as z from 'zod';

export const text = z.string();
export const number = z.number();
export const flag = z.boolean();
export const ok = flag;
