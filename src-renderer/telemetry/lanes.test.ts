import { expect, test } from 'vitest';
import { describeChannel } from '#shared/catalog/channels';
import { QUANTITIES } from '#shared/channels';
import { colorOf } from './lanes';

test("another device's channel never takes the colour of an NXT port in its lane", () => {
  const names = ['ev3:position:B', 'ev3:position:C', 'motor:A', 'motor:B', 'motor:C'];
  const lane = { quantity: QUANTITIES.position, channels: names.map(describeChannel) };
  expect(new Set(names.map((name) => colorOf(name, lane, 'light'))).size).toBe(names.length);
});
