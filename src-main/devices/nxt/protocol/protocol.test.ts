import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SimulatedBrick } from '../simulator/simulated-brick';
import { frame, ReplyReader } from './framing';
import { fence } from './io-map';
import { getOutputState, sampleOutputPair, setOutputState } from './outputs';
import { isReplyTo, REPLY_HEADER_BYTES, withoutReply, type Command } from './telegram';

const replies = fc.array(
  fc.uint8Array({ maxLength: 63 }).map((rest) => Buffer.from([2, ...rest])),
  { maxLength: 6 },
);

test('replies come out whole however the stream is cut', () => {
  fc.assert(
    fc.property(replies, fc.integer({ min: 1, max: 80 }), (sent, chunkSize) => {
      const stream = Buffer.concat(sent.map(frame));
      const reader = new ReplyReader();
      const received: Buffer[] = [];
      for (let at = 0; at < stream.length; at += chunkSize)
        received.push(...reader.push(stream.subarray(at, at + chunkSize)));
      expect(received).toEqual(sent);
    }),
    { seed: 1 },
  );
});

test('after any noise and a timeout, the next replies are read', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 200 }), replies, (noise, sent) => {
      const reader = new ReplyReader();
      reader.push(noise);
      reader.discardPartial();
      expect(reader.push(Buffer.concat(sent.map(frame)))).toEqual(sent);
    }),
    { seed: 1 },
  );
});

test('a motor command has the documented bytes', () => {
  const command = setOutputState(1, {
    power: -75,
    mode: 7,
    regulation: 1,
    turnRatio: 0,
    runState: 0x20,
    limit: 0x01020304,
  });
  expect(withoutReply(command).toString('hex')).toBe('800401b50701002004030201');
});

const ask = (brick: SimulatedBrick, command: Command<unknown>) =>
  brick.receive(command.telegram, 0).reply ?? Buffer.alloc(0);

test('both ways of reading a motor give back what was set', () => {
  const settings = fc.record({
    power: fc.integer({ min: -100, max: 100 }),
    mode: fc.nat(7),
    regulation: fc.nat(1),
    turnRatio: fc.integer({ min: -100, max: 100 }),
    runState: fc.constant(0),
    limit: fc.integer(),
  });
  fc.assert(
    fc.property(settings, (setting) => {
      const brick = new SimulatedBrick('open', 0);
      const read = <T>(command: Command<T>) => command.decode(ask(brick, command).subarray(REPLY_HEADER_BYTES));
      ask(brick, setOutputState(2, setting));
      expect(read(getOutputState(2))).toMatchObject({ ...setting });
      expect(read(getOutputState(2))).toMatchObject(read(sampleOutputPair(1))[1] ?? {});
    }),
    { seed: 1 },
  );
});

test("a reply matches its own request, whole, and no other's", () => {
  const brick = new SimulatedBrick('open', 0);
  const commands = [getOutputState(0), getOutputState(1), sampleOutputPair(0), fence(0), fence(1)];
  for (const command of commands) {
    const reply = ask(brick, command);
    expect(commands.filter((other) => isReplyTo(other, reply))).toEqual([command]);
    for (let length = 0; length < reply.length; length++)
      expect(isReplyTo(command, reply.subarray(0, length))).toBe(false);
  }
});
