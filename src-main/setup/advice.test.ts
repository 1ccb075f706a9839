import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { UDEV_COMMAND, ZADIG_URL } from '#shared/setup/guides';
import { ADVICE } from '#shared/setup/advice';

test('docs/troubleshooting.md has every fault of the USB library and the driver, and the same cures', () => {
  const page = readFileSync(new URL('../../docs/troubleshooting.md', import.meta.url), 'utf8');
  const rows = [...Object.entries(ADVICE.library), ...Object.entries(ADVICE.driver)]
    .filter(([, { next }]) => next)
    .map(([state]) => `| \`${state}\``);
  expect([...rows, UDEV_COMMAND, ZADIG_URL].filter((text) => !page.includes(text))).toEqual([]);
});
