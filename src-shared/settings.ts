import * as z from 'zod';

export const settingFields = {
  /** The brick chosen in the app. */
  connection: z.string().max(300),
  powerCap: z.int().min(1).max(100),
  /** How long a continuous run or a hold may last. */
  maxRunSeconds: z.number().min(1).max(3600),
};

export const settingsSchema = z.looseObject({
  connection: settingFields.connection.optional(),
  powerCap: settingFields.powerCap.default(100),
  maxRunSeconds: settingFields.maxRunSeconds.default(300),
});
export type Settings = z.output<typeof settingsSchema>;

/** The settings that bound motion. Only the person changes them. */
export const limitsSchema = z.object(settingFields).pick({ powerCap: true, maxRunSeconds: true });
export type Limits = z.output<typeof limitsSchema>;
