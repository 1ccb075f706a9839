/** What hosts get. */
export const ev3Tools = {};

/** The window's own, each with `isPersonOnly`. */
export const ev3WindowTools = {};
