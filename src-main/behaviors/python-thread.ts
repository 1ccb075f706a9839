// CPython on a thread of its own. It checks and runs one script at a time.
import { parentPort, receiveMessageOnPort, workerData, type MessagePort } from 'node:worker_threads';
import { loadPyodide } from 'pyodide';
import { BUILT_INS, VALUE_METHODS } from '#shared/behaviors/language';
import { checkArgument, methodNamed, METHODS } from '#shared/behaviors/methods';
import { messageOf } from '#shared/errors';
import checker from './python/checker.py';
import plain from './python/plain.py';
import runner from './python/runner.py';
import signatures from './python/signatures.py';
import tree from './python/tree.py';
import { Signal, type InterpreterReply, type InterpreterRequest, type ScriptMessage } from './worker-protocol';

const MEMORY = { mostBytes: 256 * 2 ** 20, wornBytes: 96 * 2 ** 20, pageBytes: 65536 };
const API = {
  methods: Object.fromEntries(METHODS.map(({ name, parameters }) => [name, parameters])),
  builtIns: BUILT_INS,
  valueMethods: Object.values(VALUE_METHODS).flat(),
  resultFields: METHODS.flatMap(({ definition }) => Object.keys(definition.output.shape)),
};

interface WasmMemory {
  buffer: ArrayBuffer;
  grow: (this: WasmMemory, pages: number) => number;
}
declare const WebAssembly: { Memory: { prototype: WasmMemory } };

/** Python turns a refusal to grow into a MemoryError. Gives the size that was last asked for. */
function capMemory(): () => number {
  const { grow } = WebAssembly.Memory.prototype;
  let wantedBytes = 0;
  WebAssembly.Memory.prototype.grow = function (pages) {
    wantedBytes = this.buffer.byteLength + pages * MEMORY.pageBytes;
    if (wantedBytes > MEMORY.mostBytes) throw new RangeError('memory cap');
    return grow.call(this, pages);
  };
  return () => wantedBytes;
}

function complaintAbout(name: string, parameter: string, json: string): string {
  try {
    const method = methodNamed(name);
    if (method) checkArgument(method, parameter, JSON.parse(json));
    return '';
  } catch (error) {
    return messageOf(error);
  }
}

function awaitReply(port: MessagePort, signals: Int32Array): string {
  while (Atomics.load(signals, Signal.stop) === 0) {
    const reply = receiveMessageOnPort(port);
    if (reply) return String(reply.message);
    Atomics.wait(signals, Signal.wake, 0);
    Atomics.store(signals, Signal.wake, 0);
  }
  return JSON.stringify({ error: 'The run was stopped.' });
}

export async function servePython(): Promise<void> {
  const signals: Int32Array = workerData;
  const memoryBytes = capMemory();
  const ignore = (): void => {};
  const python = await loadPyodide({
    jsglobals: Object.create(null),
    stdout: ignore,
    stderr: ignore,
    stdin: () => null,
  });
  python.setInterruptBuffer(signals);
  for (const [name, source] of Object.entries({ signatures, tree, checker, plain, runner }))
    python.FS.writeFile(`${name}.py`, source);
  const api: unknown = python.pyimport('json').loads(JSON.stringify(API));
  const { check } = python.pyimport('checker');
  const { run } = python.pyimport('runner');

  function runScript(source: string, port: MessagePort): void {
    const send = (message: ScriptMessage): void => port.postMessage(message);
    const call = (method: string, json: string, line: number): string => {
      send({ kind: 'call', method, json, line });
      return awaitReply(port, signals);
    };
    const write = (text: string, isCut: boolean): void => send({ kind: 'print', text, isCut });
    send({ kind: 'end', end: JSON.parse(run(source, api, call, write)) });
    port.close();
  }

  parentPort?.on('message', (request: InterpreterRequest) => {
    if (request.kind === 'run') runScript(request.source, request.port);
    const result = request.kind === 'check' ? JSON.parse(check(request.source, api, complaintAbout)) : undefined;
    parentPort?.postMessage({ check: result, isWorn: memoryBytes() > MEMORY.wornBytes } satisfies InterpreterReply);
  });
}
