import { defineConfig } from 'vitest/config';
import { pageScriptsForVite } from './scripts/page-scripts.js';

/** The suites that `npm test` leaves out, to stay under ten minutes on two cores. Each is `npm run test:NAME`. */
const SLOWER = {
  agent: ['test/{agent,guardrails}/**/*.test.js'],
  apps: ['test/apps/**/*.test.js'],
  batch: ['test/{batch,workflows}/**/*.test.js'],
  coding: ['test/{coding,plugins}/**/*.test.js'],
  deadlines: ['test/tools/in-time.test.js'],
  e2e: ['test/extension/**/*.test.js'],
  queue: ['test/queue/**/*.test.js'],
  shots: ['test/shots/**/*.test.js'],
  tools: ['test/tools/!(in-time).test.js'],
  widgets: ['test/widgets/**/*.test.js'],
  writes: ['test/writes/**/*.test.js'],
};

/** The driver's suites once more, inside the built extension: `npm run test:ext`. */
const IN_EXTENSION = [
  'test/{engine,widgets}/**/*.test.js',
  'test/writes/proof.test.js',
  'test/tools/{aliases,console,element,emulate,eval,extract,extract-pages,extract-scrolling,html}.test.js',
  'test/tools/{intercept,network,screenshot,tabs,text,wait}.test.js',
];

const project = (test) => ({ extends: true, test });

export default defineConfig({
  plugins: [pageScriptsForVite],
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Tests spend most of their time waiting on pages, so two cores carry three browsers.
    maxWorkers: 3,
    projects: [
      project({ name: 'main', include: ['test/**/*.test.js'], exclude: Object.values(SLOWER).flat() }),
      ...Object.entries(SLOWER).map(([name, include]) => project({ name, include })),
      project({ name: 'extension', include: IN_EXTENSION, provide: { host: 'extension' } }),
    ],
  },
});
