// Runs in the page's own world, before its scripts, and separates an action's timers from the page's background. The
// page can tamper with it, so its answers affect only how long Surefoot waits.
import { dropOldest } from '../contracts/oldest.ts';
import { guardChannels } from './channels.ts';
import { ASK, type ProbeAnswer, type ProbeQuestion, TELL } from './probe-channel.ts';
import { installTaps } from './probe-taps.ts';

interface Callback {
  site: string;
  delay: number;
  /** How many callbacks in a row led to it. */
  generation: number;
  /** The action whose work it is, or 0 for the page's background. */
  action: number;
  /** The action that was running when it was set, even if it is background. */
  setIn: number;
  /** Typing set it off, as with an autosave's timer. */
  typed: boolean;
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
  /** Timers of any length that have not fired yet, with when they will. */
  const scheduled = new Map<number, Callback & { dueAt: number }>();
  const now = performance.now.bind(performance);
  /** Call sites that fired while no action ran, and whether they then set themselves again. */
  const sites = new Map<string, 'fired' | 'background'>();
  let running: Callback | undefined;
  // A new document counts as the work of the action that led to it, until the engine says otherwise.
  let action = 1;
  let actions = 1;
  let typedIn = -1;
  let transactions = 0;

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
    const isBackground =
      (running !== undefined && running.action !== action) ||
      sites.get(site) === 'background' ||
      delay > (loading ? MAX_AWAITED_WHILE_LOADING_MS : MAX_AWAITED_MS) ||
      ((kind === 'frame' || loading) && generation > (loading ? 2 : MAX_FRAMES_IN_A_ROW)) ||
      (kind === 'interval' && loading);
    const typed =
      kind === 'timer' && (running ? running.typed && generation <= MAX_FRAMES_IN_A_ROW : action === typedIn);
    return { site, delay, generation, action: isBackground ? 0 : action, setIn: action, typed };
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
        // An interval that the running action has set may bring its result at any turn.
        if (kind === 'timer' || (kind === 'interval' && (!action || callback.setIn !== action || action === 1)))
          scheduled.delete(id);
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
      if (kind !== 'frame') scheduled.set(id, { ...callback, dueAt: now() + callback.delay });
      return id;
    };
    // A proxy keeps the function's name, length and "[native code]".
    Object.assign(window, { [name]: new Proxy(window[name] as never, { apply: intercept }) });
  }

  function wrapCancel(name: 'clearTimeout' | 'clearInterval' | 'cancelAnimationFrame', pool: string): void {
    const intercept = (original: (id: unknown) => void, self: unknown, [id]: unknown[]) => {
      if (typeof id === 'number') awaited.delete(pool + id);
      if (typeof id === 'number' && pool === 't') scheduled.delete(id);
      return apply(original, self, [id]);
    };
    Object.assign(window, { [name]: new Proxy(window[name] as never, { apply: intercept }) });
  }

  /** A page may draw only once it has read its database, and no timer or request shows that. */
  function wrapDatabase<Owner extends object>(owner: Owner, name: keyof Owner, endings: string[]): void {
    const intercept = (original: () => EventTarget, self: unknown, args: unknown[]) => {
      const work: EventTarget = apply(original, self, args);
      if (!action || (running && running.action !== action)) return work;
      const key = `d${++transactions}`;
      awaited.set(key, { site: '', delay: 0, generation: 0, action, setIn: action, typed: false });
      for (const ending of endings) work.addEventListener(ending, () => awaited.delete(key));
      return work;
    };
    Object.assign(owner, { [name]: new Proxy(owner[name] as never, { apply: intercept }) });
  }

  function remember(site: string, as: 'fired' | 'background'): void {
    dropOldest(sites, MAX_SITES - 1);
    sites.set(site, as);
  }

  function answer(question: ProbeQuestion): void {
    if (question !== 'begin' && question !== 'end') {
      const delays: ProbeAnswer = [];
      if (question === 'pending') awaited.forEach(({ delay }) => void delays.push(delay));
      else {
        scheduled.forEach(({ site, typed, dueAt }) => {
          const counts = question === 'typed' ? typed && sites.get(site) !== 'background' : typed || !sites.has(site);
          if (counts) delays.push(Math.max(0, Math.round(dueAt - now())));
        });
      }
      dispatch(new PageEvent(TELL, { detail: stringify(delays) }));
      return;
    }
    // A loop that outlived the wait counts as background from now on.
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
  wrapDatabase(IDBFactory.prototype, 'open', ['success', 'error', 'blocked']);
  wrapDatabase(IDBDatabase.prototype, 'transaction', ['complete', 'abort']);
  installTaps();
  guardChannels();
  const noteTyping = () => {
    typedIn = action || -1;
  };
  addEventListener('input', noteTyping, { capture: true });
  addEventListener(ASK, (event) => answer((event as CustomEvent<ProbeQuestion>).detail));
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
dispatchEvent(new CustomEvent(ASK, { detail: 'pending' satisfies ProbeQuestion }));
removeEventListener(TELL, notice);
if (!installed) install();
