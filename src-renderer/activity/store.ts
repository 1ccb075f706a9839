import { create } from 'zustand';
import { parseActivity } from '#shared/activity';
import { request } from '../live/requests';
import { onFrame } from '../live/store';
import { ActivityLog } from './log';

/** More than the files on disk can hold. */
const CAPACITY = 80_000;
const SHOW_AFTER_MS = 100;

export const activity = new ActivityLog(CAPACITY);

/** `revision` rises soon after `activity` has changed. */
export const useActivity = create(() => ({ revision: 0, isLoading: true }));

let timer: number | undefined;

function announce(): void {
  timer ??= window.setTimeout(() => {
    timer = undefined;
    useActivity.setState(({ revision }) => ({ revision: revision + 1 }));
  }, SHOW_AFTER_MS);
}

/** A file at a time, so that the page stays responsive. */
async function loadStored(): Promise<void> {
  const files = [];
  for (let age = 0; ; age++) {
    const text = await request('activity', { age });
    if (typeof text !== 'string') break;
    files.unshift(parseActivity(text));
  }
  activity.add(files.flat());
}

export function keepActivity(): void {
  let hubId = '';
  onFrame((frame) => {
    activity.add(frame.activity);
    if (frame.activity.length > 0) announce();
    if (frame.state.hubId === hubId) return;
    hubId = frame.state.hubId;
    void loadStored().then(() => {
      activity.interruptAllBut(hubId);
      useActivity.setState({ isLoading: false });
      announce();
    });
  });
}
