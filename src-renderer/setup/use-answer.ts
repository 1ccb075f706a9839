import { useEffect, useState } from 'react';
import type { IpcMethod, IpcParams } from '#shared/ipc';
import { tryRequest, type Answer } from '../live/requests';

/**
 * Asks whenever the parameters change, and not at all without any. With `againMs`, it asks again that long after each
 * answer, while the window can be seen.
 */
export function useAnswer<Method extends IpcMethod>(
  method: Method,
  params: IpcParams<Method> | undefined,
  againMs?: number,
): Answer<Method> {
  const question = JSON.stringify(params) as string | undefined;
  const [latest, setLatest] = useState<{ question: string; answer: Answer<Method> }>();
  useEffect(() => {
    if (question === undefined) return undefined;
    let isWanted = true;
    let timer: number | undefined;
    const ask = async (isRepeat: boolean): Promise<void> => {
      const answer = isRepeat && document.hidden ? undefined : await tryRequest(method, JSON.parse(question));
      if (!isWanted) return;
      if (answer) setLatest({ question, answer });
      if (againMs !== undefined) timer = window.setTimeout(() => void ask(true), againMs);
    };
    void ask(false);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [method, question, againMs]);
  return latest && latest.question === question ? latest.answer : {};
}
