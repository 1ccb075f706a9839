import { defineConfig } from 'vitest/config';
import { alias } from './scripts/aliases.ts';

const common = { testTimeout: 60_000, hookTimeout: 60_000 };

export default defineConfig({
  resolve: { alias },
  test: {
    projects: [
      {
        extends: true,
        test: { ...common, name: 'unit', maxWorkers: 2, include: ['src-*/**/*.test.ts', 'e2e/simulated/*.test.ts'] },
      },
      // Real-time peers lose time when they share the processor, so these run one file at a time.
      { extends: true, test: { ...common, name: 'peers', include: ['e2e/peers/*.test.ts'], fileParallelism: false } },
    ],
  },
});
