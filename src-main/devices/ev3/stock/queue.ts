// The brick takes one command at a time. Whatever waits rides in the next one together, so that no move and no reading
// waits for more than one reply, and a stop waits for none.
import { randomInt } from 'node:crypto';
import type { Ev3MotorPort } from '#shared/devices/ev3/ports';
import { messageOf, RobotError } from '#shared/errors';
import type { Clock } from '#main/platform/clock';
import { defer, type Deferred } from '#main/platform/deferred';
import { Deadlines } from './deadlines';
import { together, type Operation } from './protocol/operations';
import { decodePacket, directBody, encodePacket, MOST_CODE, MOST_RESULTS } from './protocol/packets';
import { NO_REPLY, PacketType, type Packet } from './protocol/packets';
import { RoundTrips } from './round-trips';
import { inUse } from './usb';
import type { Wire } from './wire';

/** Listing a folder reads every file in it. */
const REPLY_MS = { direct: 2000, system: 15_000 };
/** Over USB a packet replaces one that the brick has not read, so a stop first gives a prompt reply its chance. */
const STOP_WAITS_MS = 10;
/** After a slow reply, those who got it have this long to join the next command, and so do not wait for two. */
const GATHER = { afterMs: 20, forMs: 3 };
/** One reply from before we came is usual. More go to another program, since all that have a HID device open hear it. */
const MOST_STRANGE_REPLIES = 2;
/** So that repeats cannot crowd a slow link. */
const LEAST_RENEWAL_MS = 20;

interface Request {
  operations: Operation<unknown>[];
  system?: Buffer;
  isStop?: boolean;
  /** Gets the result of its first operation, or the body of a system reply. */
  done: Deferred<unknown>;
}

interface Flight {
  counter: number;
  sentAt: number;
  requests: Request[];
  settle(reply: Packet): void;
  cancelTimer: () => void;
}

const operationOf = (requests: Request[]): Operation<readonly (readonly unknown[])[]> =>
  together(requests.map(({ operations }) => together(operations)));

export class CommandQueue {
  readonly deadlines: Deadlines;
  /** From the time that it is set, it goes first in every direct command, with the deadline. */
  lead: (() => Operation<unknown>) | undefined;
  readonly roundTrips = new RoundTrips();
  #waiting: Request[] = [];
  #flights: Flight[] = [];
  /** An NXT at the same port would take the counter for a command, and ignores one whose first byte is 0x40. */
  #counter = randomInt(256) * 256 + 0x3f;
  #strangeReplies = 0;
  #isGathering = false;
  #ending: RobotError | undefined;

  constructor(
    private readonly wire: Wire,
    private readonly clock: Clock,
    private readonly address: string,
    /** Not after `close`. */
    private readonly onLost: (error: RobotError) => void,
  ) {
    this.deadlines = new Deadlines(clock);
    wire.listen({ onPacket: (bytes) => this.#receive(bytes), onBroken: (cause) => this.#lose(cause) });
  }

  get isOpen(): boolean {
    return this.#ending === undefined;
  }

  ask<Result>(operation: Operation<Result>): Promise<Result> {
    return this.#add({ operations: [operation] }) as Promise<Result>;
  }

  async tell(operations: Operation[]): Promise<void> {
    await this.#add({ operations });
  }

  /** It passes all that waits, and calls off what would drive those ports after it. */
  async stop(ports: readonly Ev3MotorPort[], operations: Operation[]): Promise<void> {
    for (const request of [...this.#waiting, ...this.#flights.flatMap(({ requests }) => requests)])
      request.operations = request.operations.filter(({ drives }) => !drives?.some((port) => ports.includes(port)));
    const done = this.#add({ operations, isStop: true });
    const sendAnyway = (): void => this.#send(this.#take(({ isStop }) => isStop === true));
    await done.finally(this.clock.after(STOP_WAITS_MS, sendAnyway));
  }

  /** Gives the reply's body, which begins with the command and a status. */
  system(system: Buffer): Promise<Buffer> {
    return this.#add({ operations: [], system }) as Promise<Buffer>;
  }

  close(): void {
    this.#end(new RobotError('DISCONNECTED', `The connection to ${this.address} was closed. Call again to reconnect.`));
  }

  #add(request: Omit<Request, 'done'>): Promise<unknown> {
    if (this.#ending) return Promise.reject(this.#ending);
    const done = defer<unknown>();
    this.#waiting.push({ ...request, done });
    this.#sendNext();
    return done.promise;
  }

  #opening(): Operation<unknown> {
    return this.lead ? together([this.lead(), this.deadlines.operation()]) : together([]);
  }

  /** In their order, with stops first, as many as fit into one command. */
  #take(isWanted: (request: Request) => boolean): Request[] {
    const taken: Request[] = [];
    const lead = this.#opening();
    for (const request of this.#waiting.filter(isWanted).toSorted((a, b) => Number(!a.isStop) - Number(!b.isStop))) {
      const all = together([lead, operationOf([...taken, request])]);
      if (taken.length > 0 && (request.system || all.bytes > MOST_RESULTS || all.code(0).length > MOST_CODE)) break;
      taken.push(request);
      if (request.system) break;
    }
    this.#waiting = this.#waiting.filter((request) => !taken.includes(request));
    return taken;
  }

  #sendNext(): void {
    const isDue = this.#waiting.some(({ isStop }) => isStop || !this.#isGathering);
    if (this.#flights.length === 0 && isDue) this.#send(this.#take(() => true));
  }

  #send(requests: Request[]): void {
    const [first] = requests;
    if (!first) return;
    const { system } = first;
    const counter = (this.#counter = (this.#counter + 1) % 2 ** 16);
    const operation = together([this.#opening(), operationOf(requests)]);
    const sentAt = this.clock.now();
    const settle = ({ type, body }: Packet): void => {
      if (system) return first.done.resolve(body);
      this.roundTrips.note(this.clock.now() - sentAt);
      if (type === PacketType.directReply && body.length >= operation.bytes)
        return operation.read(body)[1].forEach(([result], index) => requests[index]?.done.resolve(result));
      const refusal = new RobotError(
        'BRICK_ERROR',
        'The EV3 refused a command. Restart it, and report this if it stays.',
      );
      for (const { done } of requests) done.reject(refusal);
    };
    const type = system ? 'system' : 'direct';
    const packet = encodePacket({ counter, type: PacketType[type], body: system ?? directBody(operation) });
    const cancelTimer = this.clock.after(REPLY_MS[type], () =>
      this.#lose(this.#strangeReplies > 1 ? inUse() : `no reply in ${REPLY_MS[type] / 1000} s`),
    );
    const flight = { counter, sentAt, requests, settle, cancelTimer };
    this.#flights.push(flight);
    this.wire.send(packet);
    this.#keepRunning(flight);
  }

  /** On a slow link a run would end before the reply is here, so its rest follows with a later deadline. */
  #keepRunning(flight: Flight): void {
    const { counter, sentAt, requests } = flight;
    const rests = (): Operation[] =>
      requests.flatMap(({ operations }) =>
        operations.flatMap((one) => one.restAfter?.(this.clock.now() - sentAt) ?? []),
      );
    const underWay = this.wire.isStream ? rests() : [];
    if (underWay.length === 0) return;
    const dueMs = Math.min(this.deadlines.renewalMs, ...underWay.map(({ renewalMs = Infinity }) => renewalMs));
    this.clock.after(Math.max(LEAST_RENEWAL_MS, dueMs), () => {
      const runs = this.#flights.includes(flight) ? rests() : [];
      if (runs.length === 0) return;
      const body = directBody(together([this.deadlines.ending(), ...runs]));
      this.wire.send(encodePacket({ counter, type: PacketType.direct | NO_REPLY, body }));
      this.#keepRunning(flight);
    });
  }

  #receive(bytes: Buffer): void {
    const reply = decodePacket(bytes);
    // A program on the brick may send its mailbox messages.
    if (!reply || reply.type < PacketType.directReply || reply.type > PacketType.systemError) return;
    const index = this.#flights.findIndex(({ counter }) => counter === reply.counter);
    if (index < 0) {
      if (++this.#strangeReplies > MOST_STRANGE_REPLIES) this.#lose(inUse());
      return;
    }
    const flights = this.#flights.splice(0, index + 1);
    for (const { cancelTimer } of flights) cancelTimer();
    const answered = flights.pop();
    answered?.settle(reply);
    if (answered && this.clock.now() - answered.sentAt > GATHER.afterMs) this.#gather();
    this.#retry(flights.flatMap(({ requests }) => requests));
    this.#sendNext();
  }

  #gather(): void {
    this.#isGathering = true;
    this.clock.after(GATHER.forMs, () => {
      this.#isGathering = false;
      this.#sendNext();
    });
  }

  /** The brick answers in order, so a stop has replaced these before it read them. */
  #retry(requests: Request[]): void {
    const lost = new RobotError('REPLY_LOST', 'A stop interrupted the transfer. Look at the file, and try again.');
    for (const { system, done } of requests) if (system) done.reject(lost);
    this.#waiting.unshift(...requests.filter(({ system }) => !system));
  }

  #lose(cause: unknown): void {
    if (this.#ending) return;
    const error =
      cause instanceof RobotError
        ? cause
        : new RobotError(
            'DISCONNECTED',
            `The link to the EV3 at ${this.address} broke (${messageOf(cause)}). The brick ends a move by itself. Call again to reconnect.`,
          );
    this.#end(error);
    this.onLost(error);
  }

  #end(error: RobotError): void {
    if (this.#ending) return;
    this.#ending = error;
    const flights = this.#flights.splice(0);
    for (const { cancelTimer } of flights) cancelTimer();
    for (const { done } of [...flights.flatMap(({ requests }) => requests), ...this.#waiting.splice(0)])
      done.reject(error);
    this.wire.close();
  }
}
