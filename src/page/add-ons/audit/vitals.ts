// The web vitals, from the entries that the browser has kept since the document began. Nothing had to be listening.
import type { Load, Vitals } from '../../../contracts/audit.ts';
import { engine } from '../add-on.ts';
import { culpritOf } from './culprit.ts';

/** Chrome's entries, with the members that TypeScript's library lacks. */
interface Entries {
  navigation: PerformanceNavigationTiming;
  resource: PerformanceResourceTiming & { renderBlockingStatus: string };
  paint: PerformanceEntry;
  'largest-contentful-paint': LargestContentfulPaint;
  'layout-shift': PerformanceEntry & {
    value: number;
    hadRecentInput: boolean;
    sources: { node: Node | null; previousRect: DOMRect; currentRect: DOMRect }[];
  };
  event: PerformanceEventTiming & { interactionId: number };
  'first-input': Entries['event'];
  'long-animation-frame': PerformanceEntry & {
    scripts: (PerformanceEntry & { sourceURL: string; sourceFunctionName: string; invoker: string })[];
  };
}

const MAX_LISTED = 3;
/** CLS is the score of the worst burst of shifts. */
const BURST = { gapMs: 1000, mostMs: 5000 };
/** How soon after a request a shift must come to be told with it. */
const SOON_MS = 150;
/** INP passes over the slowest of every so many interactions. */
const INTERACTIONS_PER_OUTLIER = 50;

function entriesOf<Type extends keyof Entries>(type: Type): Entries[Type][] {
  const observer = new PerformanceObserver(() => undefined);
  observer.observe({ type, buffered: true });
  const entries = observer.takeRecords();
  observer.disconnect();
  return entries as Entries[Type][];
}

const endOf = ({ startTime, duration }: PerformanceEntry) => startTime + duration;

const loadOf = (entry: PerformanceEntry): Load => ({
  url: entry.name,
  from: Math.round(entry.startTime),
  to: Math.round(endOf(entry)),
});

export async function vitals(): Promise<Vitals> {
  // An entry is made only once its frame is on the screen.
  for (let frames = 0; frames < 3; frames++) await engine.nextFrame();
  const [navigation] = entriesOf('navigation');
  const resources = entriesOf('resource');
  return {
    url: navigation?.name ?? location.href,
    ttfb: navigation && firstByte(navigation),
    fcp: firstPaint(resources),
    lcp: largestPaint(resources),
    cls: layoutShifts(resources),
    inp: interactions(),
  };
}

function firstByte(entry: Entries['navigation']): Vitals['ttfb'] {
  const { fetchStart, domainLookupStart, connectEnd, requestStart, responseStart, redirectCount } = entry;
  return {
    ms: Math.round(responseStart),
    redirectMs: Math.round(redirectCount > 0 ? fetchStart : 0),
    connectMs: Math.round(connectEnd - domainLookupStart),
    serverMs: Math.round(responseStart - requestStart),
  };
}

function firstPaint(resources: Entries['resource'][]): Vitals['fcp'] {
  const paint = entriesOf('paint').find(({ name }) => name === 'first-contentful-paint');
  if (!paint) return undefined;
  const blockers = resources
    .filter((each) => each.renderBlockingStatus === 'blocking' && each.startTime < paint.startTime)
    .sort((a, b) => endOf(b) - endOf(a));
  return { ms: Math.round(paint.startTime), blockers: blockers.slice(0, MAX_LISTED).map(loadOf) };
}

function largestPaint(resources: Entries['resource'][]): Vitals['lcp'] {
  const paint = entriesOf('largest-contentful-paint').at(-1);
  if (!paint) return undefined;
  const resource = resources.find(({ name }) => name === paint.url);
  return {
    ms: Math.round(paint.startTime),
    element: culpritOf(paint.element),
    image: resource ? loadOf(resource) : /^https?:/.test(paint.url) ? { url: paint.url } : undefined,
  };
}

function layoutShifts(resources: Entries['resource'][]): Vitals['cls'] {
  type Shift = Entries['layout-shift'];
  const bursts: [Shift, ...Shift[]][] = [];
  for (const shift of entriesOf('layout-shift').filter(({ hadRecentInput }) => !hadRecentInput)) {
    const burst = bursts.at(-1);
    const since = (earlier: Shift | undefined) => shift.startTime - (earlier?.startTime ?? 0);
    if (burst && since(burst.at(-1)) < BURST.gapMs && since(burst[0]) < BURST.mostMs) burst.push(shift);
    else bursts.push([shift]);
  }
  const scoreOf = (shifts: Shift[]) => Number(shifts.reduce((sum, { value }) => sum + value, 0).toFixed(3));
  const [worst = []] = bursts.sort((a, b) => scoreOf(b) - scoreOf(a));
  const largest = worst.toSorted((a, b) => b.value - a.value).filter((shift) => scoreOf([shift]) > 0);
  return {
    score: scoreOf(worst),
    shifts: largest.slice(0, MAX_LISTED).map((shift) => {
      const source = shift.sources.find(({ node }) => node) ?? shift.sources[0];
      const [from, to] = [source?.previousRect, source?.currentRect];
      const [latest] = resources
        .filter((each) => endOf(each) <= shift.startTime && endOf(each) > shift.startTime - SOON_MS)
        .sort((a, b) => endOf(b) - endOf(a));
      return {
        score: scoreOf([shift]),
        at: Math.round(shift.startTime),
        // One that has left the viewport has no box there.
        by: from?.width && to?.width ? { x: Math.round(to.x - from.x), y: Math.round(to.y - from.y) } : undefined,
        element: culpritOf(source?.node),
        after: latest && loadOf(latest),
      };
    }),
  };
}

function interactions(): Vitals['inp'] {
  const events = entriesOf('event').filter(({ interactionId }) => interactionId);
  const first = entriesOf('first-input');
  const byInteraction = [...Map.groupBy(events, ({ interactionId }) => interactionId).values()];
  const count = Math.max(Reflect.get(performance, 'interactionCount') ?? 0, byInteraction.length, first.length);
  if (count === 0) return undefined;
  const msOf = (group: PerformanceEntry[]) => Math.max(...group.map(({ duration }) => duration));
  const ranked = byInteraction.sort((a, b) => msOf(b) - msOf(a));
  const group = ranked[Math.floor(count / INTERACTIONS_PER_OUTLIER)] ?? (count === 1 ? first : []);
  const workOf = (event: PerformanceEventTiming) => event.processingEnd - event.processingStart;
  const [longest] = group.toSorted((a, b) => b.duration - a.duration);
  if (!longest) return { interactions: count };

  // The events of one frame end together, give or take the rounding of their durations.
  const inFrame = group.filter((event) => Math.abs(endOf(event) - endOf(longest)) <= 8);
  const [busiest = longest] = inFrame.toSorted((a, b) => workOf(b) - workOf(a));
  const start = Math.min(...inFrame.map(({ processingStart }) => processingStart));
  const [script] = entriesOf('long-animation-frame')
    .flatMap(({ scripts }) => scripts)
    .filter((each) => each.startTime < endOf(longest) && endOf(each) > longest.startTime)
    .sort((a, b) => b.duration - a.duration);
  const slowest = {
    ms: longest.duration,
    type: busiest.name,
    element: culpritOf(group.find(({ target }) => target)?.target),
    delayMs: Math.round(start - longest.startTime),
    handlersMs: Math.round(Math.max(...inFrame.map(({ processingEnd }) => processingEnd)) - start),
    script: script && {
      url: script.sourceURL,
      name: script.sourceFunctionName || script.invoker,
      ms: Math.round(script.duration),
    },
  };
  return { interactions: count, slowest };
}
