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
  battery: { name: 'Battery', unit: 'mV', leastSpan: 500 },
} satisfies Record<string, Quantity>;
