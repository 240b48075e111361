// Records what a tab's renderers do, in the format of the Performance panel of DevTools.
import { advise, command, flag } from '../../contracts/advice.ts';
import { outOfTime } from '../../contracts/deadline.ts';
import { hasCode, SurefootError } from '../../contracts/errors.ts';
import type { Page } from '../tab/page.ts';
import type { Tab } from '../tab/tab.ts';

export interface PerformanceTrace {
  events: object[];
  /** The buffer filled up, so its end is missing. */
  isCut: boolean;
}

/** Those that the panel records, less the screenshots and the scripts' sources, in which no secret could be masked. */
const CATEGORIES = [
  'blink.user_timing',
  'devtools.timeline',
  'disabled-by-default-devtools.timeline',
  'disabled-by-default-devtools.timeline.frame',
  'disabled-by-default-devtools.timeline.stack',
  'disabled-by-default-v8.cpu_profiler',
  'latencyInfo',
  'loading',
  'v8',
  'v8.execute',
];
const BUFFER_KB = 40_000;

const recording = new WeakSet<Tab>();

export const isTracing = ({ tab }: Page): boolean => recording.has(tab);

export async function startTracing(page: Page): Promise<void> {
  const { tab } = page;
  const traceConfig = {
    recordMode: 'recordUntilFull' as const,
    traceBufferSizeInKb: BUFFER_KB,
    includedCategories: CATEGORIES,
    excludedCategories: ['*'],
  };
  // Noted first, since the browser may start after the deadline has passed.
  recording.add(tab);
  await page.sendToBrowser('Tracing.start', { transferMode: 'ReportEvents', traceConfig }).catch((error) => {
    if (!hasCode(error, 'failed')) throw error;
    recording.delete(tab);
    throw new SurefootError('failed', `the browser did not start a performance trace: ${error.message}`, {
      next: advise`It records one at a time. Save one that another tab has with ${command('audit')} and ${flag('trace')} there.`,
    });
  });
}

export async function endTracing(page: Page): Promise<PerformanceTrace> {
  const { tab, deadline } = page;
  const batches: object[][] = [];
  const listeners = [tab.session.on('Tracing.dataCollected', ({ value }) => batches.push(value))];
  const complete = new Promise<boolean>((resolve) => {
    listeners.push(tab.session.on('Tracing.tracingComplete', ({ dataLossOccurred }) => resolve(dataLossOccurred)));
  });
  try {
    recording.delete(tab);
    await page.sendToBrowser('Tracing.end');
    const isCut = await deadline.race(complete, outOfTime);
    return { events: batches.flat(), isCut };
  } finally {
    for (const stop of listeners) stop();
  }
}
