import { test as base, type Locator, type Page } from '@playwright/test';
import { Sandbox } from '../support/sandbox';

/** Each test gets a new home with no brick chosen, as on a first run. */
export const test = base.extend<{ sandbox: Sandbox }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async sandbox({}, provide) {
    const sandbox = new Sandbox({});
    await provide(sandbox);
    await sandbox.close();
  },
});

export const card = (page: Page, name: string): Locator => page.getByRole('group', { name });
export const stopButton = (page: Page): Locator => page.getByRole('button', { name: 'STOP', exact: true });
