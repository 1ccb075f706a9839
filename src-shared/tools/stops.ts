// The stop tools by name, for the entries, which do not load the catalog.

/** Each stops every robot that its caller can move. */
export const STOPS_OF_EVERY_ROBOT: readonly string[] = ['emergency_stop', 'stop'];

/** Between them they stop a robot of any kind. */
export const MAIN_STOPS: readonly string[] = [...STOPS_OF_EVERY_ROBOT, 'microbit_stop'];

/** Whoever calls one of these must soon know if it did not arrive. */
export const URGENT_STOPS: readonly string[] = [
  ...MAIN_STOPS,
  'stop_motor',
  'stop_motors',
  'stop_program',
  'stop_behavior',
  'stop_sound',
];
