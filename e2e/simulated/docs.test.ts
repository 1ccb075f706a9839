import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { apiReference } from '#shared/behaviors/reference';
import { toolReference } from '../../scripts/tool-reference';
import { ROOT } from '../support/sandbox';

test.each([
  ['tools.md', toolReference],
  ['behavior-api.md', apiReference],
])('docs/%s is what npm run docs writes', (page, write) => {
  expect(readFileSync(join(ROOT, 'docs', page), 'utf8')).toBe(write());
});
