import { defineConfig } from 'vitest/config';
import { pageScriptsForVite } from './scripts/page-scripts.js';

export default defineConfig({
  plugins: [pageScriptsForVite],
  test: {
    include: ['test/**/*.test.js'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Tests spend most of their time waiting on pages, so two cores carry three browsers.
    maxWorkers: 3,
  },
});
