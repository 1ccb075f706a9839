// Photographs the real app while an MCP host drives its simulator, into docs/images or the folder given.
import { join } from 'node:path';
import { launchDesktop } from '../e2e/support/desktop';
import { MAIN_JOB, Sandbox } from '../e2e/support/sandbox';
import { root } from './aliases';

const folder = process.argv[2] ?? join(root, 'docs', 'images');
const sandbox = new Sandbox();
try {
  const { page } = await launchDesktop(sandbox);
  await page.getByRole('group', { name: 'Motor B' }).waitFor();
  const host = await sandbox.stdio('example host');
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await host.call('simulator_reset');
    await host.call('move_motor_absolute', { port: 'A', target_degrees: 90, power: 50 });
    const drive = host.call('run_motors_until_sensor', MAIN_JOB);
    await page.getByRole('group', { name: 'Sensor 3' }).getByText('Green', { exact: true }).waitFor();
    await page.screenshot({ path: join(folder, `window-${colorScheme}.png`) });
    await drive;
  }
  await page.getByText('Behaviors', { exact: true }).click();
  await page.getByRole('button', { name: 'square' }).click();
  await host.call('simulator_reset');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByText('Side 2').waitFor();
  await page.screenshot({ path: join(folder, 'editor.png') });
} finally {
  await sandbox.close();
}
