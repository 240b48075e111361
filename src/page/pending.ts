// The page's half of settling: what has the action started here that is not finished?
import type { Outlook, Pending } from '../contracts/engine.ts';
import { flushMutations, isNoise, mutations } from './mutations.ts';
import { ASK, type ProbeAnswer, type ProbeQuestion, TELL } from './probe-channel.ts';
import { currentView, knownRoots, recheckViewLater, refreshViewLater, walkAhead } from './view.ts';

const MAX_ANIMATION_MS = 550;
/** How long a new document that has scripts may stay blank and still count as rendering. */
const MAX_BLANK_MS = 1500;
const MAX_ROOTS = 1000;
/** Frames do not come in a hidden or throttled document. */
const MAX_FRAME_WAIT_MS = 100;
const DECORATIVE =
  /color|shadow|outline|^fill|^stroke|^background|^border|filter|^(offset|computedOffset|easing|composite)$/i;
const BUSY =
  '[aria-busy=true], progress:indeterminate, [role=progressbar]:not([aria-valuenow]), ' +
  '[class*=spinner i], [class~=loading], [class~=loader], [class*=skeleton i]';

declare const scheduler: { postTask(task: () => void, options: { priority: string }): Promise<void> };

let action: { thorough: boolean; animations: Set<Animation>; busy: Set<Element>; decorative: Set<number> } | undefined;

/** Most actions settle in one round, so the first round walks the page while it waits for the frame. */
let isFirstRound = false;

let mayBeBusy: { mutations: number; elements: Element[] } | undefined;

export function watchWork(thorough: boolean): void {
  action = {
    thorough,
    animations: new Set(allAnimations()),
    busy: new Set(busyIndicators()),
    decorative: new Set(),
  };
  isFirstRound = true;
  askProbe('begin');
}

export function forgetWork(): void {
  action = undefined;
  askProbe('end');
}

export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve());
    setTimeout(resolve, MAX_FRAME_WAIT_MS);
  });
}

/** Frameworks defer rendering to tasks of their own. One of the lowest priority runs when those are done. */
function deferredWork(): Promise<boolean> {
  return new Promise((resolve) => {
    void scheduler.postTask(() => resolve(true), { priority: 'background' });
    setTimeout(() => resolve(false), MAX_FRAME_WAIT_MS);
  });
}

export async function pending(render: boolean): Promise<Pending['work']> {
  // A document that the action loaded has no `begin`: all that it does is the action's.
  action ??= { thorough: true, animations: new Set(), busy: new Set(), decorative: new Set() };
  const { animations, busy, decorative, thorough } = action;
  const work: Pending['work'] = [];
  let hasWalked = false;
  if (render) {
    flushMutations();
    const before = mutations.meaningful;
    const frame = nextFrame();
    hasWalked = isFirstRound && walkAhead();
    isFirstRound = false;
    await frame;
    const idle = await deferredWork();
    flushMutations();
    if (!idle || mutations.meaningful !== before) work.push('rendering');
  }

  for (const animation of allAnimations()) {
    const { effect, playState } = animation;
    if (animations.has(animation) || playState !== 'running' || !(effect instanceof KeyframeEffect)) continue;
    const length = Number(effect.getComputedTiming().endTime);
    if (isRipple(effect)) decorative.add(length);
    else if (length <= MAX_ANIMATION_MS && !isDecorative(effect) && !work.includes('animation')) work.push('animation');
  }
  // The timer that removes a ripple is as long as the ripple.
  if (askProbe('pending').some((delay) => thorough || !decorative.has(delay))) work.push('timer');
  if (busyIndicators().some((indicator) => !busy.has(indicator))) work.push('busy-indicator');
  // A quick refresh is a redirect by another name.
  if (
    /^\s*[01](\.\d*)?\s*[;,]\s*\S/.test(
      document.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '',
    ) &&
    performance.now() < 3000
  )
    work.push('timer');
  if (document.readyState === 'loading') work.push('document');
  if (render && work.length === 0 && isYetToDraw()) work.push('rendering');
  if (hasWalked && work.length === 0) recheckViewLater();
  else refreshViewLater();
  return work;
}

/**
 * Whether a new document is still blank. It may be waiting for something that no probe sees, such as extension storage.
 */
function isYetToDraw(): boolean {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (window !== top || performance.now() - (navigation?.domContentLoadedEventEnd ?? 0) > MAX_BLANK_MS) return false;
  const mayBeEmpty = document.getElementsByTagName('*').length < 100 && document.querySelector('script[src]') !== null;
  return mayBeEmpty && currentView().items.length === 0;
}

export function outlook(): Outlook {
  flushMutations();
  const willEnd = ({ playState, effect }: Animation) =>
    playState === 'running' && Number.isFinite(Number(effect?.getComputedTiming().endTime));
  return {
    timers: askProbe('scheduled'),
    afterTyping: askProbe('typed'),
    mutations: mutations.any,
    busy: document.readyState === 'loading' || allAnimations().some(willEnd),
  };
}

/** A document does not list those in its shadow roots. */
function allAnimations(): Animation[] {
  return [document, ...knownRoots().slice(0, MAX_ROOTS)].flatMap((root) => root.getAnimations());
}

function isRipple({ target }: KeyframeEffect): boolean {
  // What a slot shows is not its text.
  return (
    target !== null && target.childElementCount < 2 && !target.textContent?.trim() && !target.querySelector('slot')
  );
}

function isDecorative(effect: KeyframeEffect): boolean {
  if (effect.pseudoElement || (effect.target && isNoise(effect.target))) return true;
  return effect.getKeyframes().every((frame) => Object.keys(frame).every((property) => DECORATIVE.test(property)));
}

export function busyIndicators(): Element[] {
  const isShown = (element: Element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  // A class name alone may be anything, such as a number field's arrows. A busy indicator also moves.
  const isBusy = (element: Element) =>
    element.matches('[aria-busy=true], progress, [role=progressbar]') ||
    element.getAnimations({ subtree: true }).length > 0;
  flushMutations();
  if (mayBeBusy?.mutations !== mutations.any)
    mayBeBusy = { mutations: mutations.any, elements: [...document.querySelectorAll(BUSY)].slice(0, 50) };
  return mayBeBusy.elements.filter((element) => isShown(element) && isBusy(element));
}

function askProbe(question: ProbeQuestion): ProbeAnswer {
  let answer: ProbeAnswer = [];
  const hear = (event: Event) => {
    answer =
      String((event as CustomEvent).detail)
        .match(/[\d.]+/g)
        ?.map(Number) ?? [];
  };
  addEventListener(TELL, hear);
  dispatchEvent(new CustomEvent(ASK, { detail: question }));
  removeEventListener(TELL, hear);
  return answer;
}
