// The last check on input: cancels a press that would land on the wrong element, and any input after the deadline.
import { reaches, surfacesOf } from './cover.ts';
import { formContentOf } from './element-facts.ts';
import { type Identity, identityOf, matchesIdentity } from './identity.ts';
import { elementAt, shadowOf } from './tree.ts';
import { currentView } from './view.ts';

const PRESSES = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick', 'contextmenu'];
const KEYS = ['keydown', 'keypress', 'keyup', 'beforeinput', 'textInput', 'drop'];

/** Input that queued behind a busy script is handled within this long of the script's end. */
const BACKLOG_MS = 150;

interface Target {
  element: Element;
  surfaces: Element[];
  identity: Identity;
  terms: ReturnType<typeof formContentOf> | undefined;
}

let armed: { target?: Target; missed?: boolean } | undefined;
let expiry: { at: number; timer: number } | undefined;
let diversion: ((event: Event) => void) | undefined;

/** Called at the start of the document, to come before the page's listeners, and again since `document.open` drops them. */
export function installGuard(): void {
  for (const type of [...PRESSES, ...KEYS]) addEventListener(type, inspect, { capture: true });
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

export function arm(element: Element | undefined, approved: boolean): void {
  const view = currentView();
  armed = {};
  if (element)
    armed.target = {
      element,
      surfaces: surfacesOf(view, element),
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
  const isPress = armed !== undefined && event instanceof MouseEvent && PRESSES.includes(event.type);
  if (isPress && armed) armed.missed ??= !hitsTarget(event);
  diversion?.(event);
  if (diversion || hasExpired() || (isPress && armed?.missed)) {
    event.preventDefault();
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
  const { element, surfaces, identity, terms } = armed.target;
  const hit = hitOf(event);
  if (!surfaces.some((surface) => reaches(hit, element, surface))) return false;
  const view = currentView();
  const now = terms && formContentOf(view, element);
  if (now && (now.values !== terms.values || !terms.texts.every((text) => now.texts.includes(text)))) return false;
  return (
    matchesIdentity(view, view.itemFor(element), identity) ||
    onlyGainedText(identityOf(view, view.itemFor(element), identity.reach), identity)
  );
}

/** The pointer's arrival may itself reveal a row's tools or a tooltip. That is still the same record. */
function onlyGainedText(now: Identity, before: Identity): boolean {
  const sameThing = now.role === before.role && now.context === before.context && now.name === before.name;
  return sameThing && before.record.every((text) => now.record.includes(text));
}
