import type { Progress } from '#shared/hub-protocol';
import type { IpcParams } from '#shared/ipc';
import type { ToolResult } from '#shared/tools/definition';
import type { HubClient } from '#main/client/hub-client';

interface PageCall {
  id?: string;
  isLeashed?: boolean;
  controller: AbortController;
}

/** The tool calls that the page has under way. None outlives the page. The hub itself notices a page's silence. */
export class PageCalls {
  readonly #calls = new Set<PageCall>();

  constructor(
    private readonly hub: HubClient,
    private readonly onProgress: (id: string, progress: Progress) => void,
  ) {}

  call({ id, ...params }: IpcParams<'call'>): Promise<ToolResult> {
    const call = { id, isLeashed: params.isLeashed, controller: new AbortController() };
    this.#calls.add(call);
    const onProgress = (progress: Progress): void => {
      if (id !== undefined) this.onProgress(id, progress);
    };
    return this.hub
      .request('call', params, { signal: call.controller.signal, onProgress })
      .finally(() => this.#calls.delete(call));
  }

  cancelLeashed(): void {
    this.cancel(({ isLeashed }) => isLeashed === true);
  }

  cancel(isAffected: (call: PageCall) => boolean = () => true): void {
    for (const call of this.#calls) if (isAffected(call)) call.controller.abort();
  }
}
