// Follows the DOM: whether it changed, and which of its changes are the page's own background.
import { tidy } from '../text/text.ts';
import { closest, parentOf } from './tree.ts';

/** How an element has changed while no command ran. */
interface Rhythm {
  changes: number;
  firstAt: number;
  lastAt: number;
  text: string;
  textChanges: number;
  /** Only its digits differ from one change to the next, as in a clock or a price. */
  counts: boolean;
}

interface Action {
  startedAt: number;
  changes: WeakMap<Element, number>;
  written: WeakSet<Node>;
  appeared: Set<string>;
  added: WeakSet<Node>;
  restyled: WeakSet<Node>;
}

const MAX_NOISE_CHARS = 300;
const MAX_RECORDS_STUDIED = 200;
const MAX_APPEARANCES = 30;
/** An element that one action sees change this often is animated by script, and may never stop. */
const ANIMATED_CHANGES = 40;

/** Attributes that do not place or paint an element, or that follow the pointer. Its classes are compared instead. */
const NO_STYLING = /^(class|title|tabindex|aria-(describedby|activedescendant))$|hover|focus|pressed/;

const rhythms = new WeakMap<Element, Rhythm>();
const observed = new WeakSet<Node>();
const observer = new MutationObserver(note);
let action: Action | undefined;

/** `any` counts every batch of mutations; `meaningful`, those that are not background. */
export const mutations = { any: 0, meaningful: 0, grown: true };

export function observe(root: Document | ShadowRoot): void {
  if (observed.has(root)) return;
  observed.add(root);
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

export function flushMutations(): void {
  note(observer.takeRecords());
}

export function followAction(): void {
  flushMutations();
  action = {
    startedAt: performance.now(),
    changes: new WeakMap(),
    written: new WeakSet(),
    appeared: new Set(),
    added: new WeakSet(),
    restyled: new WeakSet(),
  };
}

export function leaveAction(): void {
  flushMutations();
  action = undefined;
}

/** Short texts that were put on the page during the action, whether or not they are still there. */
export function appearedTexts(): string[] {
  return [...(action?.appeared ?? [])];
}

export function wasRewritten(node: Node): boolean {
  return action?.written.has(node) ?? false;
}

export function wasRestyled(element: Element): boolean {
  return action?.restyled.has(element) ?? false;
}

export function wasAdded(element: Element): boolean {
  return closest(element, (at) => action?.added.has(at) === true) !== undefined;
}

function note(records: MutationRecord[]): void {
  if (records.length === 0) return;
  mutations.any++;
  mutations.grown ||= records.some(({ addedNodes }) => [...addedNodes].some((node) => node instanceof Element));
  if (records.length > MAX_RECORDS_STUDIED) mutations.meaningful++;

  for (const { target, attributeName, addedNodes } of action ? records : []) {
    if (attributeName && !NO_STYLING.test(attributeName)) action?.restyled.add(target);
    for (const node of addedNodes) action?.added.add(node);
  }

  const elements = new Set<Element>();
  for (const record of records.slice(0, MAX_RECORDS_STUDIED)) {
    const { target } = record;
    const element = target instanceof ShadowRoot ? target.host : target instanceof Element ? target : parentOf(target);
    if (!element) continue;
    elements.add(element);
    if (record.type === 'characterData') action?.written.add(target);
    if (action && record.type !== 'attributes' && !isNoise(element)) noteAppearance(record, element, action.appeared);
  }
  for (const element of elements) {
    if (!action) {
      if (document.readyState !== 'loading') noteIdleChange(element);
      continue;
    }
    const changes = (action.changes.get(element) ?? 0) + 1;
    action.changes.set(element, changes);
    if (changes < ANIMATED_CHANGES && !keepsChanging(rhythms.get(element), 2)) mutations.meaningful++;
  }
}

function noteAppearance(record: MutationRecord, parent: Element, appeared: Set<string>): void {
  for (const node of record.type === 'characterData' ? [record.target] : record.addedNodes) {
    if (appeared.size >= MAX_APPEARANCES) return;
    const element = node instanceof HTMLElement ? node : parent;
    if (!(element instanceof HTMLElement) || element.isContentEditable || element.matches('textarea')) continue;
    if (!node.isConnected || (element.textContent?.length ?? 0) > MAX_NOISE_CHARS) continue;
    const { width, height } = element.getBoundingClientRect();
    if (
      width > 1 &&
      height > 1 &&
      element.checkVisibility({ visibilityProperty: true, opacityProperty: element.getAnimations().length === 0 })
    )
      appeared.add(tidy(element.innerText));
  }
}

function noteIdleChange(element: Element): void {
  const now = performance.now();
  const small = element.childElementCount < 20 && element !== document.body;
  const text = small ? (element.textContent ?? '').slice(0, MAX_NOISE_CHARS + 1) : '';
  const shown = text.length > MAX_NOISE_CHARS ? '' : text && `${element.checkVisibility()} ${text}`;
  const known = rhythms.get(element);
  if (!known || (known.changes > 1 && !keepsChanging(known, 2))) {
    rhythms.set(element, { changes: 1, firstAt: now, lastAt: now, text: shown, textChanges: 1, counts: true });
    return;
  }
  if (shown !== known.text) {
    known.textChanges++;
    known.counts &&= withoutDigits(shown) === withoutDigits(known.text);
  }
  Object.assign(known, { changes: known.changes + 1, lastAt: now, text: shown });
}

/** Whether it has changed at least `times` times, and has not stopped since. Time spent in an action does not count. */
function keepsChanging(rhythm: Rhythm | undefined, times: number): rhythm is Rhythm {
  if (!rhythm || rhythm.changes < times) return false;
  const interval = (rhythm.lastAt - rhythm.firstAt) / (rhythm.changes - 1);
  return (action?.startedAt ?? performance.now()) - rhythm.lastAt < 3 * interval + 1000;
}

export function withoutDigits(text: string): string {
  return text.replace(/[+-]?\d[\d.,]*/g, '0');
}

/** Whether an element is, or is just inside, one whose text keeps changing by itself: a clock, a ticker, a carousel. */
export function isNoise(element: Element): boolean {
  for (let at: Element | undefined = element, level = 0; at && level < 3; at = parentOf(at), level++) {
    const rhythm = rhythms.get(at);
    if (keepsChanging(rhythm, 2) && rhythm.textChanges >= (rhythm.counts ? 2 : 3)) return true;
  }
  return false;
}

/** Whether an element, or its parent, keeps changing by itself in any way, as a marquee or a slide show does. */
export function isRestless(element: Element): boolean {
  return [element, parentOf(element)].some((at) => at && keepsChanging(rhythms.get(at), 2));
}
