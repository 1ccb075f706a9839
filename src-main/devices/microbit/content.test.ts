import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatAddress, parseAddress } from '#shared/devices/microbit/address';
import { describePorts } from '#main/cli/microbit-mcp';
import { parseImage, parseTune, toDisplayText } from './content';
import { inParts, LONGEST_LINE, scroll } from './link/commands';
import { ReplyReader } from './link/replies';

const SEEDED = { seed: 7, numRuns: 200 };

test.each([
  ['Grüße – “José”', 'Grusse - "Jose"', undefined],
  ['\ufeffone\r\ntwo\tIMAGE:\x03x', 'one two IMAGE: x', undefined],
  ['Hi 🙂', 'Hi', 'Characters that the display lacks were left out.'],
  ['x'.repeat(201), 'x'.repeat(200), 'It was cut to 200 characters.'],
])('the message %j is shown as %j', (message, text, note) => {
  expect(toDisplayText(message)).toEqual({ text, note });
});

test('any message becomes short lines of printable ASCII that add up to it', () => {
  expect(() => toDisplayText('你好')).toThrow(/none of the characters/);
  const message = fc.string({
    unit: fc.oneof(fc.string({ unit: 'binary-ascii' }), fc.string({ unit: 'binary' })),
    maxLength: 50,
  });
  fc.assert(
    fc.property(message, (given) => {
      const command = scroll(toDisplayText(`x${given}`).text);
      const [parts, last] = inParts(command);
      for (const { line } of [...parts, last]) expect(line).toMatch(new RegExp(`^[ -~]{0,${LONGEST_LINE - 1}}[!-~]$`));
      expect(parts.map(({ line }) => line.replace(/^PART:\d+:(.*)\$$/, '$1')).join('') || last.line).toBe(command.line);
    }),
    SEEDED,
  );
});

test('an image may be written in several ways, and a wrong one names its row', () => {
  const rows = ['00300', '03630', '36963', '03630', '00300'];
  for (const gap of [':', '\r\n', ' ', ':\n', '']) expect(parseImage(rows.join(gap) + gap)).toBe(rows.join(''));
  expect(() => parseImage('12x')).toThrow(/Row 1 .*"12x"/);
  expect(() => parseImage('00300:0363:36963:03630:00300')).toThrow(/Row 2/);
  expect(() => parseImage(rows.slice(1).join(':'))).toThrow(/4 rows/);
});

test('a length counts ticks of 125 ms and carries over, and a note that the board lacks is refused', () => {
  expect(parseTune(['c', 'C4:8', ' bb3 ', 'r:1', 'F♯5:02'])).toEqual({
    notes: ['C', 'C4:8', 'Bb3', 'R:1', 'F#5:2'],
    ms: 2875,
  });
  for (const note of ['H9', 'C4:0', 'C4:100', 'C,D', 'C\nTEMP:', '', 'E#'])
    expect(() => parseTune(['C', note])).toThrow(/^Note 2 /);
  expect(() => parseTune(Array<string>(25).fill('C:99'))).toThrow(/within 300 s/);
});

test('replies are found however the text is cut, among anything else that is printed', () => {
  const text = 'noise|x\r\nTEM\0STATUS|displayed:a|b|12\r\n>>> \r\nSTOP|13\r\nBUTTON_TIMEOUT|any|0.5\n';
  fc.assert(
    fc.property(fc.array(fc.nat(text.length)), (places) => {
      const reader = new ReplyReader();
      const cuts = [0, ...places.toSorted((a, b) => a - b)];
      expect(cuts.flatMap((cut, index) => reader.push(text.slice(cut, cuts[index + 1])))).toEqual([
        { kind: 'STATUS', text: 'displayed:a|b', timestamp: 12 },
        { kind: 'STOP', text: '', timestamp: 13 },
        { kind: 'BUTTON_TIMEOUT', text: 'any', timestamp: 0.5 },
      ]);
    }),
    SEEDED,
  );
});

test.each([
  [' com3 ', 'COM3'],
  ['"COM3"', 'COM3'],
  ['\\\\.\\COM12', 'COM12'],
  ['/dev/cu.usbmodem1', '/dev/cu.usbmodem1'],
  ['SIM', 'sim'],
  ['', 'usb'],
  ['TCP://127.0.0.1:9/', 'tcp://127.0.0.1:9'],
])('the port %j is %s', (text, port) => {
  expect(formatAddress(parseAddress(text, 'port'))).toBe(port);
});

test('the list of ports marks micro:bits, and no other board with their USB id', () => {
  const id = { vendorId: '0d28', productId: '0204' };
  const text = describePorts([
    { path: 'COM1' },
    { path: 'COM4', ...id, serialNumber: '0240'.padEnd(48, '0') },
    { path: 'COM5', ...id, serialNumber: '9904'.padEnd(48, '0') },
  ]);
  expect(text.split('\n').filter((line) => line.includes('⭐'))).toEqual(['  COM5 - BBC micro:bit V2 ⭐']);
  expect(text).toMatch(/VID:PID=0D28:0204[^]*3 found[^]*Recommended: Use COM5/);
});
