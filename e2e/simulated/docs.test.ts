import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toolReference } from '../../scripts/tool-reference';
import { ROOT } from '../support/sandbox';

test('docs/tools.md is what npm run docs writes', () => {
  expect(readFileSync(join(ROOT, 'docs/tools.md'), 'utf8')).toBe(toolReference());
});
