import { create } from 'zustand';
import type { Failure } from './failure';

export interface Message {
  kind: 'failure' | 'warning' | 'saved' | 'done';
  text: string;
}

const SHOWN_MS: Record<Message['kind'], number> = { failure: 15_000, warning: 10_000, saved: 10_000, done: 3000 };

/** What came of the person's last action, where the page itself does not show it. */
export const useMessage = create<{ message?: Message }>(() => ({}));

let timer: number | undefined;

export function showMessage(message: Message | undefined): void {
  clearTimeout(timer);
  useMessage.setState({ message });
  if (message) timer = window.setTimeout(() => showMessage(undefined), SHOWN_MS[message.kind]);
}

export function showFailure({ code, text }: Failure): void {
  if (code !== 'CANCELLED') showMessage({ kind: 'failure', text });
}
