import { countOf } from '../app/format';
import { showMessage } from '../live/messages';
import { callTool, ROUTINE } from '../live/requests';
import { onFrame } from '../live/store';
import { explainFormatted } from '../wording/errors';

async function report(job_id: string): Promise<void> {
  const log = await callTool('log_status', { job_id }, ROUTINE);
  if (!log) return;
  const kept = `${countOf(log.sample_count, 'sample')}. Open them under Logs.`;
  showMessage(
    log.error
      ? { kind: 'failure', text: `The recording ended early. ${explainFormatted(log.error, {})} It has ${kept}` }
      : { kind: 'done', text: `Recorded ${kept}` },
  );
}

/** Says when a recording has ended, on whatever page, since it also ends by itself. */
export function followRecording(): void {
  let running: string | undefined;
  onFrame(({ state: { logs } }) => {
    if (running && running !== logs.recording?.id) void report(running);
    running = logs.recording?.id;
  });
}
