// Turns the layout into what a snapshot lists: controls, text, and the containers that give them meaning.
import { quote, shorten } from '../text/text.ts';
import { findClickables } from './clickables.ts';
import { captionOf, guessName } from './hints.ts';
import { type Box, childBoxes, isRun, isSeen, type Layout, type Run, textIn } from './layout.ts';
import { MAX_NAME_CHARS, type Name, nameOf } from './names.ts';
import { CONTAINERS, CONTROLS, FIELDS, FIGURES, hasEditContext, roleOf } from './roles.ts';
import { holdsSecret, isPasswordField, noteNames } from './secret-fields.ts';
import { DISABLING, isDisabled, rawValue, statesOf } from './states.ts';
import { type Item, prune } from './structure.ts';
import { labelsOf } from './tree.ts';

const MAX_TEXT_CHARS = 500;
const MAX_VALUE_CHARS = 300;
const MAX_ROW_CHARS = 600;
const NAMED_GROUPS = new Set([
  'dialog',
  'alertdialog',
  'form',
  'group',
  'radiogroup',
  'listbox',
  'table',
  'grid',
  'tree',
]);

export function readItems(layout: Layout): Item[] {
  const roles = layout.boxes.map((box) => roleOf(box.element, box.tag));
  const clickables = findClickables(layout, roles);
  const reader = new ItemReader(layout, roles, clickables.roles);
  // Names come first, because a label may stand before its control and is then not listed as text.
  const ofBox = layout.boxes.map((box) => reader.itemOf(box));

  const items: Item[] = [];
  const owners: (Item | undefined)[] = [];
  const inArea: boolean[] = [];
  let line: Item | undefined;
  for (const entry of layout.order) {
    if (!isRun(entry)) {
      const item = ofBox[entry.index];
      const parent = entry.parent && owners[entry.parent.index];
      owners[entry.index] = item ?? parent;
      inArea[entry.index] =
        clickables.areas.has(entry) || (entry.parent !== undefined && inArea[entry.parent.index] === true);
      if (!item) continue;
      item.parent = parent;
      items.push(item);
      line = undefined;
    } else if (!entry.seen || entry.box.editable || reader.isConsumed(entry)) {
      if (entry.seen || entry.gap === '\n') line = undefined;
    } else {
      const parent = owners[entry.box.index];
      if (line && line.parent === parent && entry.gap !== '\n' && line.name.length < MAX_TEXT_CHARS) {
        line.name += entry.gap + entry.text;
        line.last = entry;
        continue;
      }
      const names = pieces(entry.text);
      for (const [at, name] of names.entries()) {
        line = newItem(entry.box, 'text', name);
        line.node = entry.node;
        line.first = entry;
        line.last = entry;
        line.parent = parent;
        line.piece = { at, of: names.length };
        line.operable = inArea[entry.box.index] === true;
        items.push(line);
      }
    }
  }
  return prune(items);
}

/** A long text is several lines, so that the budget can cut between them. */
function pieces(text: string): string[] {
  if (text.length <= MAX_TEXT_CHARS) return [text];
  return text.match(new RegExp(`\\S.{0,${MAX_TEXT_CHARS}}(?=\\s|$)|\\S.{0,${MAX_TEXT_CHARS}}`, 'gu')) ?? [];
}

/** Some dropdowns give the text of their value a role of its own. */
function showsComboboxValue(element: Element, role: string): boolean {
  if (role === 'textbox') return element.ariaReadOnly === 'true' && element.closest('[role=combobox]') !== null;
  return (role === 'listbox' || role === 'option') && element.closest('[role=combobox][aria-expanded=false]') !== null;
}

export function newItem(box: Box, role: string, name: string, element = box.element): Item {
  return { role, name, box, element, node: element, states: [], operable: false, depth: 0, index: 0 };
}

class ItemReader {
  readonly #layout: Layout;
  readonly #roles: string[];
  readonly #clickables: Map<number, string>;
  /** By run index: whether its text is already part of a name or a value, and so needs no line of its own. */
  readonly #consumed: Uint8Array;
  #insideControlUntil = 0;
  #disabledUntil = 0;

  constructor(layout: Layout, roles: string[], clickables: Map<number, string>) {
    this.#layout = layout;
    this.#roles = roles;
    this.#clickables = clickables;
    this.#consumed = new Uint8Array(layout.runs.length);
  }

  isConsumed(run: Run): boolean {
    return this.#consumed[run.index] === 1;
  }

  itemOf(box: Box): Item | undefined {
    const { element } = box;
    const role = this.#roles[box.index] as string;
    const clickable = this.#clickables.get(box.index);
    if (box.index >= this.#disabledUntil && element.matches(DISABLING)) this.#disabledUntil = box.end;
    if (showsComboboxValue(element, role)) return undefined;
    if (CONTROLS.has(role)) return this.#isOperable(box) ? this.#control(box, element, role) : undefined;
    if (!isSeen(box)) return undefined;
    if (
      box.tag === 'label' &&
      element instanceof HTMLLabelElement &&
      element.control &&
      !this.#layout.boxOf.get(element.control)?.drawn
    ) {
      // The input is not rendered, and the label draws it.
      if (element.control.matches('[type=checkbox], [type=radio], [type=file]')) {
        return this.#control(box, element.control, roleOf(element.control));
      }
    }
    if (box.editable) return undefined;
    if (role === 'row') return this.#row(box, clickable !== undefined);
    if (clickable) return this.#control(box, element, clickable);
    if (FIGURES.has(role)) return this.#figure(box, role);
    if (!CONTAINERS.has(role) && !(box.scrolls && !element.matches('html, body'))) return undefined;

    const name = nameOf(this.#layout, element, role);
    // A heading that names its section is still a heading.
    this.#consume(name?.sources.filter((source) => this.#roles[source.index] !== 'heading' || role.endsWith('dialog')));
    const item = newItem(box, CONTAINERS.has(role) ? role : 'group', name?.text ?? '');
    item.operable = box.scrolls || (NAMED_GROUPS.has(role) && (name !== undefined || role.endsWith('dialog')));
    if (box.scrolls) item.states.push('scrollable');
    // Some dropdowns put the role of their list on the trigger, which hides that list until it is pressed.
    item.isTrigger =
      /^(menu|listbox)$/.test(role) && (box.pointer || element.matches('[aria-haspopup], [aria-expanded=false]'));
    item.operable ||= item.isTrigger;
    return item;
  }

  /** Whether a person could operate it, perhaps through a label or a stand-in that is drawn in its place. */
  #isOperable(box: Box): boolean {
    const { element, sight } = box;
    if (!box.drawn || sight.lost === 'inert' || sight.lost === 'face-down') return false;
    if (!sight.lost) return true;
    const takesPointer = getComputedStyle(element).pointerEvents !== 'none';
    // Libraries keep such inputs for the form's sake, beside the control that a person uses.
    if (element.closest('[aria-hidden=true]')) return false;
    if (element instanceof HTMLSelectElement) return sight.lost === 'transparent' && takesPointer;
    if (labelsOf(element).some((label) => isSeen(this.#layout.boxOf.get(label)))) return true;
    if (element.matches('input, textarea') || hasEditContext(element)) {
      return isSeen(box.parent) || (isSeen(box.parent?.parent) && sight.lost !== 'offscreen');
    }
    return sight.lost === 'transparent' && takesPointer;
  }

  #control(box: Box, element: Element, role: string): Item {
    const given = nameOf(this.#layout, element, role);
    const caption = given?.isPlaceholder ? captionOf(this.#layout, box, this.#isControl) : undefined;
    const name = caption ?? given ?? guessName(this.#layout, box, role, this.#isControl);
    const item = newItem(box, role, name.text, element);
    item.operable = true;
    noteNames(element, [name.text, given?.text ?? name.text]);
    const disabled = box.element instanceof HTMLLabelElement ? isDisabled(element) : box.index < this.#disabledUntil;
    item.states = statesOf(element, role, disabled);
    if (caption && given && given.text !== caption.text) item.states.push(`placeholder=${quote(given.text, 60)}`);
    if (name.guessed && role !== 'gridcell') item.states.push('unlabelled');
    else if (name.guessed) item.name = '';
    this.#consume(name.sources);
    if (name.run) this.#consumed[name.run.index] = 1;
    this.#insideControlUntil = Math.max(this.#insideControlUntil, box.end);

    const value = isPasswordField(element) ? undefined : (rawValue(element) ?? this.#shownValue(box, role, name));
    if (value) item[holdsSecret(element) ? 'secretValue' : 'value'] = shorten(value, MAX_VALUE_CHARS);
    if (value || FIELDS.has(role)) this.#consume([box]);
    return item;
  }

  /** The text in a control that is named by something else, as a dropdown shows its choice. */
  #shownValue(box: Box, role: string, name: Name): string | undefined {
    if (name.sources.some(({ index }) => index === box.index) || role === 'clickable' || role === 'draggable')
      return undefined;
    const text = textIn(this.#layout, box, MAX_NAME_CHARS);
    if (text.length > MAX_NAME_CHARS) return undefined;
    if (FIELDS.has(role) || (/[\p{L}\p{N}]/u.test(text) && !name.text.includes(text))) return text;
    this.#consume([box]);
    return undefined;
  }

  #figure(box: Box, role: string): Item | undefined {
    const { element } = box;
    const name = nameOf(this.#layout, element, role)?.text ?? '';
    if (role === 'img' && (!name || box.index < this.#insideControlUntil || element.ariaHidden === 'true')) return;
    if (role === 'iframe' && (element.clientWidth <= 1 || element.clientHeight <= 1)) return undefined;
    return { ...newItem(box, role, name), value: rawValue(element), operable: role === 'iframe' || role === 'canvas' };
  }

  /** A row of data is one line, with its controls under it. A row that is only for layout gets no line. */
  #row(box: Box, operable: boolean): Item | undefined {
    const item = { ...newItem(box, 'row', ''), operable };
    if (box.element.ariaSelected === 'true') item.states.push('selected');
    const cells = childBoxes(this.#layout, box);
    if (box.end - box.index > 400 || box.element.querySelector('table')) return undefined;
    if (box.element.querySelector('[role=gridcell]')) return item;

    const isData = (run: Run) => run.seen && !run.box.editable && !this.#isInButton(run.box, box);
    const spanned = ({ element }: Box) =>
      element instanceof HTMLTableCellElement ? Math.min(element.colSpan, 50) - 1 : 0;
    const text = cells
      .map((cell) => textIn(this.#layout, cell, MAX_ROW_CHARS, isData) + ' | '.repeat(spanned(cell)))
      .join(' | ');
    if (text.length > MAX_ROW_CHARS) return cells.length > 1 ? item : undefined;
    item.name = text.replace(/[ |]+$/, '');
    this.#consume([box]);
    return item;
  }

  #isInButton(box: Box, row: Box): boolean {
    for (let at: Box | undefined = box; at && at !== row; at = at.parent) {
      if (this.#roles[at.index] === 'button' && !at.element.closest('th, [role=columnheader]')) return true;
    }
    return false;
  }

  #isControl = (box: Box): boolean => CONTROLS.has(this.#roles[box.index] as string) && isSeen(box);

  #consume(boxes: Box[] = []): void {
    for (const { from, to } of boxes) this.#consumed.fill(1, from, to);
  }
}
