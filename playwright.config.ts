import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e/desktop',
  outputDir: 'test-results/desktop',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  // A shared machine can stand still for longer than the guard waits. A second try is named in the report.
  retries: process.env.CI ? 1 : 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
