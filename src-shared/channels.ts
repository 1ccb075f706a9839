// The numbers that can be charted and logged, by names such as `motor:A`.

export const LONGEST_CHANNEL = 300;

/** What is measured. Channels of one quantity share an axis. */
export interface Quantity {
  name: string;
  unit: string;
  /** The least span that its axis shows, so that noise does not look like a signal. */
  leastSpan: number;
  /** For a quantity that is one of a few states. */
  states?: Record<number, string>;
  /** Whether it is an angle that begins again after a whole turn. */
  wraps?: boolean;
}

export interface Channel {
  name: string;
  label: string;
  quantity: Quantity;
}

/** Those that more than one device measures, so that they share a lane. */
export const QUANTITIES = {
  position: { name: 'Position', unit: '°', leastSpan: 20 },
  speed: { name: 'Speed', unit: '°/s', leastSpan: 100 },
  power: { name: 'Power', unit: '%', leastSpan: 20 },
  touch: { name: 'Touch', unit: '', leastSpan: 1, states: { 0: 'Released', 1: 'Pressed' } },
  distance: { name: 'Distance', unit: 'cm', leastSpan: 10 },
  temperature: { name: 'Temperature', unit: '°C', leastSpan: 2 },
  heading: { name: 'Heading', unit: '°', leastSpan: 45, wraps: true },
  battery: { name: 'Battery', unit: 'mV', leastSpan: 500 },
} satisfies Record<string, Quantity>;

/** For curves. In the window, the first three are the motors' and the rest the sensors'. */
export const SERIES_COLORS = {
  light: ['#1971c2', '#e8590c', '#099268', '#9c36b5', '#a07400', '#c2255c', '#4263eb'],
  dark: ['#4dabf7', '#ffa94d', '#38d9a9', '#e599f7', '#ffe066', '#f783ac', '#91a7ff'],
};

/** The one of `names` that is meant, whatever the spaces and the letter case. */
export function findChannel(names: Iterable<string>, text: string): string | undefined {
  const plain = (name: string): string => name.replaceAll(/\s/g, '').toLowerCase();
  const all = [...names];
  return all.includes(text) ? text : all.find((name) => plain(name) === plain(text));
}
