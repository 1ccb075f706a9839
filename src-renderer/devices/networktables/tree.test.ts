import { expect, test } from 'vitest';
import { keyOf, rowsOf } from './tree';

const topics = ['/a/m10', '/a/m2', '/a', '/a b/x', '/a/z/Deep', 'bare', '/.schema/s'].map((name) => ({
  name,
  type: 'double',
}));
const outline = (search: string, toggled = {}) =>
  rowsOf(topics, search, toggled).map(({ depth, label, type }) => '  '.repeat(depth) + label + (type ? '' : '/'));

test('topics hang under their folders, in the order that people count in', () => {
  expect(outline('')).toEqual(['.schema/', 'a', 'a b/', '  x', 'a/', '  m2', '  m10', '  z/', '    Deep', 'bare']);
  expect(outline('', { [keyOf({ path: '/a/' })]: false })).toEqual(['.schema/', 'a', 'a b/', '  x', 'a/', 'bare']);
});

test('a search shows the way to what it finds, in any letter case', () => {
  expect(outline('Z/deep')).toEqual(['a/', '  z/', '    Deep']);
});
