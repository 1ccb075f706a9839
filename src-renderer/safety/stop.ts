import { STOP_KEY } from '#shared/ipc';
import { showMessage } from '../live/messages';
import { request } from '../live/requests';

export function stop(): void {
  void request('stop', {}).then((report) => report?.note && showMessage({ kind: 'warning', text: report.note }));
}

/** The main process takes the real key first. This hears the one that assistive software sends to the page. */
export function listenForStopKey(): void {
  addEventListener('keydown', ({ key, repeat }) => key === STOP_KEY && !repeat && stop(), { capture: true });
}
