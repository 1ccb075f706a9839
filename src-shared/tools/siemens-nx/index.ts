/** What hosts get. */
export const siemensNxTools = {};

/** The window's own, each with `isPersonOnly`. */
export const siemensNxWindowTools = {};
