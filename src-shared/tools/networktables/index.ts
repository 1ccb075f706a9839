/** What hosts get. */
export const networktablesTools = {};

/** The window's own, each with `isPersonOnly`. */
export const networktablesWindowTools = {};
