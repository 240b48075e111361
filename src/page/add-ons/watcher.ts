// The watcher's entry. It runs beside the engine while a person's work is recorded, and only listens.
import type { WatcherEngine } from '../../contracts/interactions.ts';
import { isTextInput, roleOf } from '../roles.ts';
import { checkedOf } from '../states.ts';
import { lastInput } from './watcher/arrivals.ts';
import { engine, kit, report } from './watcher/host.ts';
import { beginEdit, reportEntry, reportInput, reportValues, rest } from './watcher/inputs.ts';
import { controlAt } from './watcher/nearby.ts';

const MODIFIERS = ['Control', 'Meta', 'Alt', 'Shift'];
/** With Control or Meta, these edit text or work the browser. Any other letter may be the page's own shortcut. */
const USUAL_SHORTCUT = /^[acflnprtvwxyz]$/i;
const MIN_DRAG_PIXELS = 10;

const listening = new AbortController();
let pressedAt: { x: number; y: number; box: DOMRect } | undefined;
let press: { hit: Element; number: number } | undefined;
/** The field for which the browser has announced an edit. It announces none that a script makes. */
let announced: Element | undefined;

function on<Type extends keyof WindowEventMap>(type: Type, listener: (event: WindowEventMap[Type]) => void): void {
  const ifTrusted = (event: WindowEventMap[Type]) => event.isTrusted && listener(event);
  addEventListener(type, ifTrusted, { capture: true, signal: listening.signal });
}

/** A closed shadow root hides the rest of an event's path, so the engine is asked for what is inside. */
function targetOf(event: Event): Element | undefined {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return undefined;
  const inner = event instanceof MouseEvent ? kit.elementAt(event.clientX, event.clientY) : kit.focusedElement();
  const root = inner?.getRootNode();
  return root instanceof ShadowRoot && root.mode === 'closed' ? inner : target;
}

const modifiersOf = (event: KeyboardEvent | MouseEvent) => MODIFIERS.filter((key) => event.getModifierState(key));

function onPointerDown(event: PointerEvent): void {
  const hit = targetOf(event);
  if (!hit || event.button !== 0) return;
  pressedAt = { x: event.clientX, y: event.clientY, box: hit.getBoundingClientRect() };
  reportInput(hit, { kind: 'press', modifiers: modifiersOf(event) });
  press = { hit, number: lastInput() };
}

/** A password manager gives a page its values at the first press, which may be the one on "Sign in". */
function onClick(event: PointerEvent): void {
  const { hit, number } = press ?? {};
  press = undefined;
  if (hit && number !== lastInput() && event.pointerType && !controlAt(kit.currentView(), hit))
    reportInput(hit, { kind: 'press', modifiers: modifiersOf(event), replaces: number });
}

function onPointerEnd({ type, clientX: x, clientY: y }: PointerEvent): void {
  if (!pressedAt) return;
  const { left, right, top, bottom } = pressedAt.box;
  const isOutside = x < left || x > right || y < top || y > bottom;
  const isFar = Math.hypot(x - pressedAt.x, y - pressedAt.y) > MIN_DRAG_PIXELS;
  if (type === 'pointercancel' || (isOutside && isFar)) report({ type: 'dragged' });
  pressedAt = undefined;
}

function onKeyDown(event: KeyboardEvent): void {
  const { key = '', repeat, isComposing } = event;
  const target = targetOf(event);
  if (!target || repeat || isComposing || MODIFIERS.includes(key)) return;
  const modifiers = modifiersOf(event);
  const role = roleOf(target);
  const takesText = isTextInput(target) || (target instanceof HTMLElement && target.isContentEditable);
  const isShortcut = modifiers.some((each) => each === 'Control' || each === 'Meta') && !event.altKey;
  const activates =
    (key === 'Enter' && /^(button|link)$/.test(role)) || (key === ' ' && /^(button|checkbox|radio|switch)$/.test(role));

  if (key === 'Tab') reportEntry();
  else if (activates) reportInput(target, { kind: 'press', modifiers });
  else if (key === 'Enter' || key === 'Escape') {
    const makesLine = key === 'Enter' && takesText && !(target instanceof HTMLInputElement);
    reportInput(target, { kind: 'key', key, modifiers, mayBeIdle: makesLine || target instanceof HTMLSelectElement });
  } else if (isShortcut && /^[a-z]$/i.test(key) && !USUAL_SHORTCUT.test(key))
    reportInput(target, { kind: 'key', key, modifiers, mayBeIdle: true });
  // These widgets take keys with no `input` event.
  else if (/^(combobox|slider|spinbutton)$/.test(role) && key) beginEdit(target);
}

/** An arrow key checks the next radio button of a group. */
function onKeyUp({ key = '' }: KeyboardEvent): void {
  const radio = key.startsWith('Arrow') ? kit.focusedElement() : undefined;
  if (!radio || roleOf(radio) !== 'radio' || checkedOf(radio) !== true) return;
  beginEdit(radio);
  reportEntry();
}

/** An editor may cancel these, and change its text itself. */
function onEditAhead(event: Event): void {
  announced = targetOf(event);
  // Enter is announced as a new line even in a field of one line, where it submits.
  const submits = announced instanceof HTMLInputElement && (event as InputEvent).inputType === 'insertLineBreak';
  if (announced && !submits) beginEdit(announced);
}

/** A script's `click()` on a box, and its `execCommand`, both raise an `input` that the browser calls trusted. */
function onInput(event: Event): void {
  const field = targetOf(event);
  const isAnnounced = field === announced;
  announced = undefined;
  if (field?.matches('[type=checkbox], [type=radio]')) reportValues();
  else if (field && (isAnnounced || !(event instanceof InputEvent))) {
    beginEdit(field);
    reportEntry();
  }
}

function onDrop(event: DragEvent): void {
  const [hit, files] = [targetOf(event), Array.from(event.dataTransfer?.files ?? [], ({ name }) => name)];
  if (hit && files.length > 0) reportInput(hit, { kind: 'drop', files });
}

engine.stopWatching?.();
Object.assign(engine, { reportValues, rest, stopWatching: () => listening.abort() } satisfies WatcherEngine);

on('pointerdown', onPointerDown);
on('pointerup', onPointerEnd);
on('pointercancel', onPointerEnd);
on('click', onClick);
on('dblclick', () => report({ type: 'doubled' }));
on('keydown', onKeyDown);
on('keyup', onKeyUp);
on('beforeinput', onEditAhead);
on('paste', onEditAhead);
on('input', onInput);
on('drop', onDrop);
on('pagehide', reportValues);
