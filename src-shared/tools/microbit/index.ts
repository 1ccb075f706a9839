/** What hosts get. */
export const microbitTools = {};

/** The window's own, each with `isPersonOnly`. */
export const microbitWindowTools = {};
