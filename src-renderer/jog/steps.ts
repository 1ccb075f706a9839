import { explainEnding, type JogResult, type JogTool } from './leash';

type StartStep = () => Promise<JogResult>;

/** By the jog tool of the brick, and the port. The first is under way. */
const queues = new Map<string, StartStep[]>();

/** A step counts from where the motor stands, so one that is clicked during another waits for its turn. */
export async function addStep(tool: JogTool, port: string, start: StartStep): Promise<void> {
  const key = `${tool} ${port}`;
  const waiting = queues.get(key);
  if (waiting) return void waiting.push(start);
  const queue = [start];
  queues.set(key, queue);
  for (const next of queue) {
    const ending = await next();
    explainEnding(ending);
    if (!ending.result?.ok || queues.get(key) !== queue || !document.hasFocus()) break;
  }
  if (queues.get(key) === queue) queues.delete(key);
}

/** For whatever else the person does with these motors, which no earlier click may then undo. */
export function dropSteps(tool: JogTool, ports: readonly string[]): void {
  for (const port of ports) queues.delete(`${tool} ${port}`);
}

export function dropAllSteps(): void {
  queues.clear();
}
