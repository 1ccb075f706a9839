import * as z from 'zod';

const otherStop = z.object({
  device: z.string(),
  name: z.string(),
  /** `not_reached` is a robot that nothing is known to move. With an `unconfirmed` one, the call fails. */
  state: z.enum(['stopped', 'not_reached', 'unconfirmed']),
  simulated: z.boolean().optional(),
  note: z.string().optional(),
});
export type OtherStop = z.output<typeof otherStop>;

/** What a stop did besides stopping its own robot. */
export const others = z.array(otherStop).optional();
