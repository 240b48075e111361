import { defineConfig } from 'vitest/config';
import { pageScriptsForVite } from './scripts/page-scripts.js';

export default defineConfig({
  plugins: [pageScriptsForVite],
  test: {
    include: ['test/**/*.test.js'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Each file drives a browser, whose own processes need cores too.
    maxWorkers: 2,
  },
});
