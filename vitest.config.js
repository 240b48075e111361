import { defineConfig } from 'vitest/config';
import which from 'which';
import { pageScriptsForVite } from './scripts/page-scripts.js';
import { FailuresReporter } from './scripts/test-failures.js';
import { LongestFirst, TimesReporter } from './scripts/test-times.js';
import { isQuick } from './test/support/size.js';

/** What `npm test` leaves out, to be quick. `npm run test:slow` runs it. */
const SLOW = [
  'test/{agent,apps,batch,coding,guardrails,guides,library,mcp,plugins,queue,tools,widgets,windows,workflows,writes}/**/*.test.js',
  'test/engine/{budget,network,refs.property,settle}.test.js',
];

/** These too, which are about Chrome as a whole: its tabs, processes, profiles, extensions, downloads and connections. */
const NEEDING_CHROME = [
  'test/cli/{browsers,doctor,interruptions,orphans,profiles}.test.js',
  'test/{environment,extension}/**/*.test.js',
  'test/engine/{absence,faults,files,gestures,visuals}.test.js',
  'test/tools/{extensions,extract-pages,in-time,tabs}.test.js',
  'test/writes/{gate,proof,resend}.test.js',
  'test/{batch/resume,batch/slow/kills,workflows/record,workflows/replay}.test.js',
];

/** A quick run gives the others Chromium's headless shell, which has the same engine and takes half the processor time. */
const shell = isQuick && which.sync('chromium-headless-shell', { nothrow: true });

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

/** Those of them in which the two hosts differ most. A quick run leaves the rest to Node. */
const HOST_BOUND = [
  'test/engine/{dialogs-and-tabs,files,frames,gestures}.test.js',
  'test/writes/gate.test.js',
  'test/tools/{intercept,tabs}.test.js',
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
    ...(process.env.CI && {
      reporters: ['default', new TimesReporter('reports/test-times.tsv'), new FailuresReporter('reports/failures.txt')],
    }),
    projects: [
      project({
        name: 'main',
        include: ['test/**/*.test.js'],
        exclude: [...SLOW, ...NEEDING_CHROME, ...SHOTS, ...MOCKING],
      }),
      project({ name: 'main-isolated', include: MOCKING, isolate: true }),
      project({ name: 'slow', include: SLOW, exclude: NEEDING_CHROME, env: shell ? { CHROME_PATH: shell } : {} }),
      project({ name: 'slow-chrome', include: NEEDING_CHROME }),
      project({ name: 'extension', include: isQuick ? HOST_BOUND : IN_EXTENSION, provide: { host: 'extension' } }),
      project({ name: 'shots', include: SHOTS }),
    ],
  },
});
