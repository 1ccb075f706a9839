import type { ToolInput } from '#shared/catalog';
import { callLeashed, explainEnding, type JogTool, type Leashed } from './leash';
import { dropSteps } from './steps';

export type JogCommand = ToolInput<'ev3_jog'>;

/** Keeps motors running for as long as one control is held. */
export class Jog {
  readonly #calls = new Set<Leashed<JogTool>>();
  #latest: Leashed<JogTool> | undefined;
  #command = '';
  /** After a stall or a stop, the control has to be let go before it drives again. */
  #isSpent = false;

  constructor(private readonly tool: JogTool) {}

  /** Without a command, the control has been let go. */
  set(command: JogCommand | undefined): void {
    if (!command) {
      this.#isSpent = false;
      return this.#cancelAll();
    }
    const text = JSON.stringify(command);
    if (this.#isSpent || text === this.#command) return;
    this.#command = text;
    dropSteps(this.tool, command.ports);
    // The call before is not cancelled, which would brake: the hub changes the run.
    const call = (this.#latest = callLeashed(this.tool, command));
    this.#calls.add(call);
    void call.ended.then((reply) => {
      const isOfThisHold = this.#calls.delete(call);
      const wasReplaced = call !== this.#latest && reply.result?.ok === true;
      if (!isOfThisHold || wasReplaced) return;
      this.#isSpent = true;
      this.#cancelAll();
      explainEnding(reply);
    });
  }

  #cancelAll(): void {
    for (const call of this.#calls) call.cancel();
    this.#calls.clear();
    this.#latest = undefined;
    this.#command = '';
  }
}
