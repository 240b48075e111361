// Runs in the page's own world, before its scripts, and tells the timers that an action set off from the page's own.
// The page can tamper with it, so what it says shapes how long Surefoot waits and nothing else.
import { dropOldest } from '../contracts/oldest.ts';
import { type Answer, ASK, type Question, TELL } from './probe-channel.ts';

interface Callback {
  site: string;
  delay: number;
  /** How many callbacks in a row led to it. */
  generation: number;
  /** The action in which it was asked for, or 0 for the page's own work. */
  action: number;
}

const MAX_AWAITED_MS = 1100;
const MAX_AWAITED_WHILE_LOADING_MS = 500;
const MAX_FRAMES_IN_A_ROW = 6;
const MAX_SITES = 500;

function install(): void {
  const { stringify } = JSON;
  const { apply } = Reflect;
  const [PageError, PageEvent, dispatch] = [Error, CustomEvent, dispatchEvent.bind(window)];
  const awaited = new Map<string, Callback>();
  /** Call sites that fired while no action ran, and whether they then set themselves again. */
  const sites = new Map<string, 'fired' | 'background'>();
  let running: Callback | undefined;
  // A new document counts as the work of the action that led to it, until the engine says otherwise.
  let action = 1;
  let actions = 1;

  function callSite(delay: number): string {
    const limit = PageError.stackTraceLimit;
    // Two frames are the probe's own.
    PageError.stackTraceLimit = 8;
    const { stack } = new PageError();
    PageError.stackTraceLimit = limit;
    return `${Math.round(Math.log2(delay + 16))}${stack}`;
  }

  function classify(kind: 'timer' | 'interval' | 'frame', delay: number): Callback {
    const site = callSite(delay);
    if (!action && sites.get(site) === 'fired' && !window.event?.isTrusted) sites.set(site, 'background');
    const generation = (running?.generation ?? 0) + 1;
    const loading = action === 1;
    const isOwnWork =
      (running !== undefined && running.action !== action) ||
      sites.get(site) === 'background' ||
      delay > (loading ? MAX_AWAITED_WHILE_LOADING_MS : MAX_AWAITED_MS) ||
      ((kind === 'frame' || loading) && generation > (loading ? 2 : MAX_FRAMES_IN_A_ROW)) ||
      (kind === 'interval' && loading);
    return { site, delay, generation, action: isOwnWork ? 0 : action };
  }

  function wrap(
    name: 'setTimeout' | 'setInterval' | 'requestAnimationFrame',
    kind: 'timer' | 'interval' | 'frame',
  ): void {
    const pool = kind === 'frame' ? 'f' : 't';
    const intercept = (original: (...args: unknown[]) => number, self: unknown, [handler, ...rest]: unknown[]) => {
      if (typeof handler !== 'function') return apply(original, self, [handler, ...rest]);
      const callback = classify(kind, kind === 'frame' ? 0 : Math.max(0, Number(rest[0]) || 0));
      function run(this: unknown, ...args: unknown[]) {
        awaited.delete(pool + id);
        if (!action && !sites.has(callback.site)) remember(callback.site, 'fired');
        const outer = running;
        running = callback;
        try {
          return apply(handler as () => unknown, this, args);
        } finally {
          // Code that awaited this timer runs in the microtasks that follow, and is its work too.
          const release = () => {
            running = outer;
          };
          later(() => later(() => later(release)));
        }
      }
      const id: number = apply(original, self, [run, ...rest]);
      if (callback.action) awaited.set(pool + id, callback);
      return id;
    };
    // A proxy keeps the function's name, length and "[native code]".
    Object.assign(window, { [name]: new Proxy(window[name] as never, { apply: intercept }) });
  }

  function wrapCancel(name: 'clearTimeout' | 'clearInterval' | 'cancelAnimationFrame', pool: string): void {
    const intercept = (original: (id: unknown) => void, self: unknown, [id]: unknown[]) => {
      if (typeof id === 'number') awaited.delete(pool + id);
      return apply(original, self, [id]);
    };
    Object.assign(window, { [name]: new Proxy(window[name] as never, { apply: intercept }) });
  }

  function remember(site: string, as: 'fired' | 'background'): void {
    dropOldest(sites, MAX_SITES - 1);
    sites.set(site, as);
  }

  function answer(question: Question): void {
    if (question === 'pending') {
      const delays: Answer = [];
      awaited.forEach(({ delay }) => void delays.push(delay));
      dispatch(new PageEvent(TELL, { detail: stringify(delays) }));
      return;
    }
    // A loop that outlived the wait is the page's own from now on.
    awaited.forEach(({ site, generation }) => void (generation > 2 && remember(site, 'background')));
    awaited.clear();
    action = question === 'begin' ? ++actions : 0;
  }

  const later = queueMicrotask.bind(window);
  wrap('setTimeout', 'timer');
  wrap('setInterval', 'interval');
  wrap('requestAnimationFrame', 'frame');
  wrapCancel('clearTimeout', 't');
  wrapCancel('clearInterval', 't');
  wrapCancel('cancelAnimationFrame', 'f');
  addEventListener(ASK, (event) => answer((event as CustomEvent<Question>).detail));
}

declare global {
  interface ErrorConstructor {
    stackTraceLimit: number;
  }
}

// A second session, or a daemon that came back, finds the probe in place.
let installed = false;
const notice = () => {
  installed = true;
};
addEventListener(TELL, notice);
dispatchEvent(new CustomEvent(ASK, { detail: 'pending' satisfies Question }));
removeEventListener(TELL, notice);
if (!installed) install();
