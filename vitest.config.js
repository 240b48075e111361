import { defineConfig } from 'vitest/config';
import { pageScriptsForVite } from './scripts/page-scripts.js';
import { LongestFirst, TimesReporter } from './scripts/test-times.js';

/** What `npm test` leaves out, to be quick. `npm run test:slow` runs it. */
const SLOW = [
  'test/{agent,apps,batch,coding,extension,guardrails,library,mcp,plugins,queue,tools,widgets,workflows,writes}/**/*.test.js',
  'test/engine/{absence,budget,faults,network,refs.property,settle}.test.js',
  'test/cli/{browsers,doctor,interruptions,orphans,profiles}.test.js',
];

const SHOTS = ['test/shots/**/*.test.js'];

/** These replace a module with `vi.mock`, which must reach no other file. */
const MOCKING = ['test/install/{find,install}.test.js'];

/** The driver's suites once more, inside the built extension: `npm run test:ext`. */
const IN_EXTENSION = [
  'test/{engine,widgets}/**/*.test.js',
  'test/writes/{gate,proof}.test.js',
  'test/tools/{aliases,console,element,emulate,eval,extract,extract-pages,extract-scrolling,html}.test.js',
  'test/tools/{intercept,network,screenshot,tabs,text,wait}.test.js',
];

/** Those of them that try only the engine's reading of a page, which is the same code in both hosts. CI runs them in Node. */
const ENGINE_ONLY = [
  'test/engine/{budget,locator,refs.property,restyling,snapshot}.test.js',
  'test/widgets/{dates,dropdowns,fields,hand-made}.test.js',
  'test/tools/{element,extract,extract-pages,extract-scrolling,html,text}.test.js',
];

const project = (test) => ({ extends: true, test });

export default defineConfig({
  plugins: [pageScriptsForVite],
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Tests spend much of their time waiting on pages, so two cores carry three browsers.
    maxWorkers: 3,
    // A worker loads src/ once for all its files. Each project loads it anew, so there are few.
    isolate: false,
    setupFiles: ['test/support/restore.js'],
    sequence: { sequencer: LongestFirst },
    ...(process.env.CI && { reporters: ['default', new TimesReporter('reports/test-times.tsv')] }),
    projects: [
      project({ name: 'main', include: ['test/**/*.test.js'], exclude: [...SLOW, ...SHOTS, ...MOCKING] }),
      project({ name: 'main-isolated', include: MOCKING, isolate: true }),
      project({ name: 'slow', include: SLOW }),
      project({ name: 'extension', include: IN_EXTENSION, exclude: ENGINE_ONLY, provide: { host: 'extension' } }),
      project({ name: 'extension-engine', include: ENGINE_ONLY, provide: { host: 'extension' } }),
      project({ name: 'shots', include: SHOTS }),
    ],
  },
});
