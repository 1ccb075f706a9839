import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e/desktop',
  outputDir: 'test-results/desktop',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
