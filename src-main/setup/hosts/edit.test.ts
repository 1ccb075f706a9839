import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { editText } from './edit';
import { JSONC } from './jsonc';
import { valueAt } from './syntax';
import { TOML } from './toml';

const PATH = ['servers', 'ours'];
const RUNS = { seed: 1, numRuns: 200 };

const text = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 8 }),
  fc.constantFrom('', 'C:\\Users\\É "x"', '\x7f', '$&', '# //'),
);
const entry = fc.record(
  {
    command: text,
    args: fc.array(text, { maxLength: 2 }),
    env: fc.dictionary(fc.constantFrom('A', 'B', 'a.b', 'ü x'), text, { minKeys: 1, noNullPrototype: true }),
    timeout: fc.nat(500),
  },
  { requiredKeys: ['command'], noNullPrototype: true },
);
const lineBreak = fc.constantFrom('\n', '\r\n');

function expectSameLineBreaks(edited: string | undefined, eol: string): void {
  expect(new Set(edited?.match(/\r?\n|\r/g) ?? [eol])).toEqual(new Set([eol]));
}

describe('JSON', () => {
  test.each([
    ['nothing', '', '{\n  "servers": {\n    "ours": 1\n  }\n}\n'],
    ['only a comment', '// mine', '// mine\n{\n  "servers": {\n    "ours": 1\n  }\n}\n'],
    ['tabs and CRLF', '{\r\n\t"a": [1,2]\r\n}', '{\r\n\t"a": [1,2],\r\n\t"servers": {\r\n\t\t"ours": 1\r\n\t}\r\n}'],
    ['one line', '{"servers":{"a":{"b":1}}}', '{"servers":{"a":{"b":1}, "ours": 1}}'],
    ['an empty table', '{\n    "servers": {}\n}', '{\n    "servers": {\n        "ours": 1\n    }\n}'],
    [
      'a comment',
      '{"servers": {\n  "a": {"b":1} // on a\n}}',
      '{"servers": {\n  "a": {"b":1}, // on a\n  "ours": 1\n}}',
    ],
    [
      'a trailing comma',
      '{"servers": {\n  "a": 0,\n  // end\n}}',
      '{"servers": {\n  "a": 0,\n  // end\n  "ours": 1,\n}}',
    ],
    [
      'the table twice',
      '{"servers": {"a": 0}, "servers": {"b": 0}}',
      '{"servers": {"a": 0}, "servers": {"b": 0, "ours": 1}}',
    ],
  ])('adds to a file with %s', (_, before, after) => {
    expect(editText(JSONC, before, PATH, 1)).toBe(after);
  });

  test.each([
    ['{"servers": {\n  "ours": 1,\n  // on a\n  "a": 0\n}}', '{"servers": {\n  // on a\n  "a": 0\n}}'],
    ['{"servers": {\n  "a": 0, // on a\n  "ours": 1\n}}', '{"servers": {\n  "a": 0 // on a\n}}'],
    ['{"servers": {\n  "ours": 1,\n  "ours": 2\n}}', '{"servers": {}}'],
  ])('removes from %j', (before, after) => {
    expect(editText(JSONC, before, PATH, undefined)).toBe(after);
  });

  const gap = fc.constantFrom('', ' ', '\n', '\n\t', '\n\n    ', ' /* a, } */ ', ' // "b", {\n  ');
  const document = fc
    .tuple(fc.subarray(['a', 'b', 'c']), fc.boolean(), fc.array(gap, { minLength: 16, maxLength: 16 }), lineBreak)
    .map(([names, hasTrailingComma, gaps, eol]) => {
      let used = 0;
      const next = (): string => gaps[used++] ?? '';
      const members = names.map((name) => `${next()}"${name}"${next()}:${next()}{"x":[1,  2]}${next()}`).join(',');
      const servers = `{${members}${hasTrailingComma && members ? ',' : ''}${next()}}`;
      return { before: `{${next()}"servers":${servers}${next()}}\n`.replaceAll('\n', eol), eol };
    });
  const comments = (json = ''): string[] => json.match(/\/\* a, \} \*\/|\/\/ "b", \{/g) ?? [];

  test('any layout keeps its comments and line breaks through add, update and remove', () => {
    fc.assert(
      fc.property(document, entry, entry, ({ before, eol }, first, second) => {
        let edited: string | undefined = before;
        for (const wanted of [first, second, undefined]) {
          edited = editText(JSONC, edited ?? '', PATH, wanted);
          expect(edited).toBeDefined();
          expect(valueAt(JSONC.parse(edited ?? ''), PATH)).toEqual(wanted);
          expect(comments(edited)).toEqual(comments(before));
          expectSameLineBreaks(edited, eol);
        }
        expect(edited?.replaceAll(/\s/g, '')).toBe(before.replaceAll(/\s/g, ''));
      }),
      RUNS,
    );
  });
});

describe('TOML', () => {
  const OLD_FORMS = [
    '[servers.ours]\ncommand = "old" # mine\ncwd = \'C:\\x\'\n\n[servers.other]\nx = 1',
    '[servers."ours"]\n  command = """old"""\n  args = [\n    "a",\n  ]\n[servers.other]\nx = 1 # mine\n[servers.ours.env]\nA = "1"\n',
    '[servers.ours.env]\nA = "1"\n\n# mine\n[servers.other]\nx = 1\n',
    '[servers] # mine\nours = { cwd = "x", command = "old", env = { A = "1" } }\nother = { x = 1 }\n',
    '[servers] # mine\nours.command = "old"\nother.x = 1\n\'ours\'.env.A = "1"',
    'servers.ours.command = "old"\nservers.other.x = 1 # mine\n[[profiles]]\nwhen = 2026-01-01\n',
    'servers = { ours.command = "old", other = { x = 1 }, ours.env = {} } # mine\n',
    '# mine\nservers = {\n  ours = { command = "old" },\n  other = { x = 1 },\n}\n',
  ];
  const NEW_FORMS = [
    '# mine\n[servers.other]\nx = 1\n',
    'servers.other.x = 1 # mine\n[tui]\ntext = """\n[servers.ours]\n"""\n',
    'servers = { other = { x = 1 } } # mine\n',
    '[servers]\nother = { x = 1 } # mine\n',
  ];

  test('changes only the values that differ', () => {
    const before =
      '[servers.ours] # a\ncommand   = \'old\' # b\ncwd = "x"\n\n[servers.ours.env]\nA = "1" # c\n\n[next]\n';
    expect(editText(TOML, before, PATH, { command: 'C:\\new', timeout: 5, env: { A: '1', B: '2' } })).toBe(
      '[servers.ours] # a\ncommand   = "C:\\\\new" # b\ntimeout = 5\n\n[servers.ours.env]\nA = "1" # c\nB = "2"\n\n[next]\n',
    );
  });

  test('a 0 that ends the file can be changed', () => {
    expect(editText(TOML, '[servers.ours]\ntimeout = 0', PATH, { timeout: 5 })).toBe('[servers.ours]\ntimeout = 5');
  });

  test('every spelling of a table can be updated and removed, and the others stay', () => {
    fc.assert(
      fc.property(fc.constantFrom(...OLD_FORMS, ...NEW_FORMS), lineBreak, entry, entry, (form, eol, first, second) => {
        let edited = form.replaceAll('\n', eol);
        for (const wanted of [first, second]) {
          edited = editText(TOML, edited, PATH, wanted) ?? 'refused';
          expect(valueAt(TOML.parse(edited), ['servers'])).toEqual({ ours: wanted, other: { x: 1 } });
          expect(edited).toContain('# mine');
          expectSameLineBreaks(edited, eol);
        }
        const removed = editText(TOML, edited, PATH, undefined) ?? 'refused';
        expect(valueAt(TOML.parse(removed), ['servers'])).toEqual({ other: { x: 1 } });
      }),
      RUNS,
    );
  });

  test.each(NEW_FORMS)('adding and removing gives back %j', (before) => {
    const added = editText(TOML, before, PATH, { command: 'x', env: { A: '1' } }) ?? '';
    expect(added).not.toBe(before);
    expect(editText(TOML, added, PATH, undefined)).toBe(before);
  });
});

test('an edit that would change anything else is refused', () => {
  const careless = { ...JSONC, set: () => '{"servers": {"ours": 1}}' };
  expect(editText(careless, '{"servers": {"theirs": 0}}', PATH, 1)).toBeUndefined();
});
