import type { ColorName } from './world';

/** The same in both themes, since these are the colours that the sensor sees. */
export const PAINT: Record<ColorName, string> = {
  BLACK: '#212529',
  BLUE: '#4dabf7',
  GREEN: '#69db7c',
  YELLOW: '#ffd43b',
  RED: '#ff6b6b',
  WHITE: '#f8f9fa',
};
