// The last check on input: cancels a press that would land on the wrong element, and any input after the deadline.
import type { Arming } from '../contracts/engine.ts';
import { reaches, subjectAt, surfacesOf } from './cover.ts';
import { formContentOf } from './element-facts.ts';
import { hasName, type Identity, identityOf, matchesIdentity } from './identity.ts';
import { elementAt, shadowOf } from './tree.ts';
import { currentView } from './view.ts';

const PRESSES = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];
/** A touch comes after its `pointerdown`, which decides. Cancelling its end keeps it from becoming a click. */
const TOUCHES = ['touchstart', 'touchend'];
const KEYS = ['keydown', 'keypress', 'keyup', 'beforeinput', 'textInput', 'drop'];

/** Input that queued behind a busy script is handled within this long of the script's end. */
const BACKLOG_MS = 150;

interface Target {
  element: Element;
  surfaces: Element[];
  exact: boolean;
  identity: Identity;
  terms: ReturnType<typeof formContentOf> | undefined;
}

let armed: { target?: Target; missed?: boolean } | undefined;
let expiry: { at: number; timer: number } | undefined;
let heardAt = Number.NEGATIVE_INFINITY;
let diversion: ((event: Event) => void) | undefined;

/** Called at the start of the document, to come before the page's listeners, and again since `document.open` drops them. */
export function installGuard(): void {
  for (const type of [...PRESSES, ...TOUCHES, ...KEYS]) addEventListener(type, inspect, { capture: true });
}

export function heardInputSince(time: number): boolean {
  return heardAt >= time;
}

/** While there is a listener, it gets every press and key, and the page gets none. */
export function divertInput(listener: typeof diversion): void {
  diversion = listener;
  if (listener) installGuard();
}

export function expireInputIn(ms: number): void {
  liftGuard();
  // The guard ends by itself: a driver that has crashed cannot end it, and a person may be using the page.
  const lift = () => {
    if (expiry) expiry.timer = setTimeout(liftGuard, BACKLOG_MS);
  };
  expiry = { at: performance.now() + ms, timer: setTimeout(lift, ms) };
}

export function liftGuard(): void {
  clearTimeout(expiry?.timer);
  expiry = undefined;
  armed = undefined;
}

export function hasExpired(): boolean {
  return expiry !== undefined && performance.now() > expiry.at;
}

export function arm(element: Element | undefined, { approved, exact = false }: Arming): void {
  const view = currentView();
  armed = {};
  if (element)
    armed.target = {
      element,
      surfaces: surfacesOf(view, element),
      exact,
      identity: identityOf(view, view.itemFor(element)),
      terms: approved ? formContentOf(view, element) : undefined,
    };
}

export function disarm(): boolean {
  const missed = armed?.missed === true;
  armed = undefined;
  return missed;
}

function inspect(event: Event): void {
  if (!event.isTrusted) return;
  heardAt = performance.now();
  const isPress = !KEYS.includes(event.type);
  if (isPress && armed && event instanceof MouseEvent) armed.missed ??= !hitsTarget(event);
  diversion?.(event);
  if (diversion || hasExpired() || (isPress && armed?.missed)) {
    if (event.type !== 'touchstart') event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/** The event's own target, since the layout may have changed again since the browser chose it. */
function hitOf(event: MouseEvent): Element | undefined {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return undefined;
  // A closed root hides the rest of the path.
  return shadowOf(target)?.mode === 'closed' ? elementAt(event.clientX, event.clientY) : target;
}

function hitsTarget(event: MouseEvent): boolean {
  if (!armed?.target) return false;
  const { element, surfaces, exact, identity, terms } = armed.target;
  const hit = hitOf(event);
  if (!hit || (!exact && !surfaces.some((surface) => reaches(hit, element, surface)))) return false;
  const view = currentView();
  if (exact && subjectAt(view, hit) !== element) return false;
  const now = terms && formContentOf(view, element);
  if (now && (now.values !== terms.values || !terms.texts.every((text) => now.texts.includes(text)))) return false;
  const item = view.itemFor(element);
  return (
    matchesIdentity(view, item, identity) ||
    (hasName(item, identity) && onlyGainedText(identityOf(view, item, identity.reach), identity))
  );
}

/** The pointer's arrival may itself reveal a row's tools or a tooltip. That is still the same record. */
function onlyGainedText(now: Identity, before: Identity): boolean {
  return now.context === before.context && before.record.every((text) => now.record.includes(text));
}
