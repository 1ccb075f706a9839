import { expect } from '@playwright/test';
import { button, openApp, pick, saveWith, stopButton, test } from './fixtures';

test('calls from before the app opened are listed, filtered, and exported as text', async ({ sandbox }) => {
  const earlier = await sandbox.stdio('=1+1', { NXT_CONNECTION: 'sim' });
  await earlier.call('play_tone', { frequency_hz: 523 });
  await expect(earlier.call('read_file', { name: 'none.txt' })).rejects.toThrow(/^FILE_NOT_FOUND/);
  await earlier.client.close();
  await sandbox.cli(['hub', 'stop']);

  const { page } = await openApp(sandbox, 'Activity');
  const rows = page.getByRole('region', { name: 'Calls' }).locator('tbody tr');
  await stopButton(page).click();
  await expect(rows).toHaveText([
    /the windowSTOPok/,
    /=1\+1read_file.*FILE NOT FOUND/,
    /play_tonefrequency_hz:\s523ok\d+ ms/,
  ]);
  await page.getByText('Problems').click();
  await expect(rows).toHaveText([/read_file/]);
  await page.getByRole('textbox', { name: 'Search' }).fill('TONE 523');
  await button(page, 'Clear the filter').click();
  await pick(page, 'Caller', '=1+1');
  await page.getByRole('textbox', { name: 'Search' }).fill('TONE 523');
  await expect(rows).toHaveCount(1);
  for (const [text, count] of [
    ['frequency_hz: 523', 1],
    ['frequency_hz: 23', 0],
    ['name: "none.txt" file not found', 1],
    [(await rows.first().innerText()).trim(), 1],
    ['"frequency_hz":523', 1],
  ] as const) {
    await page.getByRole('textbox', { name: 'Search' }).clear();
    await expect(rows).toHaveCount(2);
    await page.keyboard.type(text.replaceAll(/[\t\n]+/g, ' '));
    await expect(rows, text).toHaveCount(count);
  }

  const { bytes } = await saveWith(sandbox, button(page, 'Export CSV'));
  expect(bytes.toString()).toMatch(
    /^\uFEFFtime,caller,call,arguments,outcome,duration_ms,note\r\n[^,]+,"'=1\+1",play_tone,"\{""frequency_hz"":523\}",ok,\d+,\r\n$/,
  );

  await pick(page, 'Caller', 'All callers');
  await page.getByRole('textbox', { name: 'Search' }).fill('run_motor');
  await button(page, 'Release').click();
  await expect(page.getByText('Stopped.')).toBeHidden();
  const { call } = await sandbox.stdio();
  await call('run_motor', { port: 'A', power: 30 });
  await call('run_motor', { port: 'B', power: 30 });
  await expect(rows).toHaveText([/"B".*ok/, /"A".*ok/]);
  await call('simulator_fault', { fault: 'block_motor', port: 'A' });
  await call('stop_motor', { port: 'B' });
  await expect(rows).toHaveText([/"B".*stopped/, /"A".*did not turn.*stalled/]);
});
