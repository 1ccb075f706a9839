// Fields that have no button: what is typed is saved on Enter, and on leaving the field, the page or the app.
import { useEffect, useEffectEvent, useRef, useState, type ChangeEvent, type KeyboardEvent } from 'react';
import { showMessage } from '../live/messages';
import { usePreferences } from './preferences';

declare global {
  interface Window {
    /** The main process waits for this before it quits. */
    saveTyped: () => Promise<unknown>;
  }
}

const leavers = new Set<() => Promise<void> | undefined>();

/** A field that is taken off the screen gets no blur. */
export function saveTypedOnLeaving(): void {
  window.saveTyped = () => Promise.all([...leavers].map(async (leave) => leave()));
  usePreferences.subscribe(({ page }, before) => {
    if (page === before.page) return;
    showMessage(undefined);
    void window.saveTyped();
  });
}

interface SavedText {
  value: string;
  onChange: (event: ChangeEvent<HTMLInputElement>) => void;
  onBlur: () => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

/** Text for which `refusal` has words is not saved, and they are shown if the person leaves it behind. */
export function useSavedText(
  saved: string,
  save: (text: string) => Promise<unknown>,
  refusal?: (text: string) => string | undefined,
): SavedText {
  const [typed, setTyped] = useState<string>();
  const saving = useRef<{ text: string; done: Promise<void> }>(undefined);
  const commit = (): Promise<void> | undefined => {
    if (typed === undefined || refusal?.(typed)) return undefined;
    if (saving.current?.text === typed) return saving.current.done;
    const done = (typed === saved && !saving.current ? Promise.resolve() : save(typed)).then(() => {
      if (saving.current?.done === done) saving.current = undefined;
      // The person may have typed on.
      setTyped((now) => (now === typed ? undefined : now));
    });
    saving.current = { text: typed, done };
    return done;
  };
  const leave = useEffectEvent(() => {
    const text = typed === undefined ? undefined : refusal?.(typed);
    if (text) showMessage({ kind: 'warning', text });
    return commit();
  });
  useEffect(() => {
    const leaver = (): Promise<void> | undefined => leave();
    leavers.add(leaver);
    return () => void leavers.delete(leaver);
  }, []);
  return {
    value: typed ?? saved,
    onChange: ({ target }) => setTyped(target.value),
    onBlur: () => void commit(),
    onKeyDown({ key }) {
      if (key === 'Enter') void commit();
      if (key === 'Escape') setTyped(undefined);
    },
  };
}
