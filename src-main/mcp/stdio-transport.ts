// The SDK's own transport drops a bad line without an answer, and closes at a long one.
import type { Readable, Writable } from 'node:stream';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { CallToolRequestSchema, ErrorCode, JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js';
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import { formatError, invalidArgument, messageOf } from '#shared/errors';
import { JsonLines, type Line } from './json-lines';

/** Room for the hub's longest request, even if every character of it is escaped. That limit is checked later. */
const LONGEST_LINE_BYTES = 8 * 2 ** 20;
const TOO_LONG = 'The request is longer than 1 MiB. Send less.';

function idOf(message: unknown): string | number | null {
  const { id } = Object(message);
  return typeof id === 'string' || Number.isSafeInteger(id) ? id : null;
}

/** MCP over a pair of pipes. Every line that is not a message is refused, and the next is served. */
export class StdioTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  readonly #lines = new JsonLines(LONGEST_LINE_BYTES);

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
  ) {}

  async start(): Promise<void> {
    this.input.on('data', (chunk: Buffer) => this.#lines.add(chunk).forEach((line) => this.#receive(line)));
    this.input.on('error', (error) => this.onerror?.(error));
  }

  send(message: object): Promise<void> {
    return new Promise((resolve) => this.output.write(`${JSON.stringify(message)}\n`, () => resolve()));
  }

  async close(): Promise<void> {
    this.input.pause();
    this.onclose?.();
  }

  #receive(line: Line): void {
    if ('outline' in line) return this.#refuseLong(line.outline);
    let value: unknown;
    try {
      value = JSON.parse(line.text);
    } catch (error) {
      const message = `The line is not JSON (${messageOf(error)}). Send one JSON-RPC message on each line.`;
      return this.#refuse(null, ErrorCode.ParseError, message);
    }
    const { data: message } = JSONRPCMessageSchema.safeParse(value);
    if (!message) {
      const advice = 'This is no JSON-RPC 2.0 message. Send one object with jsonrpc, id, method and params.';
      return this.#refuse(idOf(value), ErrorCode.InvalidRequest, advice);
    }
    // The SDK would call this an internal error.
    if ('id' in message && 'method' in message && message.method === 'tools/call') {
      if (!CallToolRequestSchema.safeParse(message).success)
        return this.#refuse(message.id, ErrorCode.InvalidParams, 'Give name as text, and arguments as a JSON object.');
    }
    this.onmessage?.(message);
  }

  /** A tool call fails as a result, which is what reaches the model. */
  #refuseLong(request: unknown): void {
    const id = idOf(request);
    if (id === null || Object(request).method !== 'tools/call')
      return this.#refuse(id, ErrorCode.InvalidRequest, TOO_LONG);
    const content = [{ type: 'text', text: formatError(invalidArgument(TOO_LONG)) }];
    void this.send({ jsonrpc: '2.0', id, result: { isError: true, content } });
  }

  #refuse(id: string | number | null, code: ErrorCode, message: string): void {
    void this.send({ jsonrpc: '2.0', id, error: { code, message } });
  }
}
