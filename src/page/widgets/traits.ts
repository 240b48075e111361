import type { FieldState, Traits, WidgetPart } from '../../contracts/widgets.ts';
import { ariaOf } from '../aria.ts';
import { contains, isSeen, linesIn } from '../layout.ts';
import { isVisible } from '../locate.ts';
import { idOf } from '../nodes.ts';
import { FIELDS, hasEditContext, isEditor, isTextInput, roleOf, TOGGLES } from '../roles.ts';
import { isPasswordField, secretIn } from '../secret-fields.ts';
import { checkedOf, isDisabled, isReadOnly, labelOfOption, rangeOf, rawValue } from '../states.ts';
import { closest, holds, selfAndAncestors } from '../tree.ts';
import type { View } from '../view.ts';
import { holdsStoredSecret } from './conceal.ts';
import { shellOf, shownIn } from './shell.ts';

const CELL = 'td, [role=gridcell], [role=cell]';
const holdsValue = (role: string) => FIELDS.has(role) || TOGGLES.has(role);

export function traitsOf(view: View, target: Element): Traits {
  const element = valueHolder(view, target);
  const role = roleOf(element);
  const input = element instanceof HTMLInputElement ? element : undefined;
  const around = [...selfAndAncestors(element)].slice(0, 4);
  const attribute = (name: string) => element.getAttribute(name) ?? '';
  const standIn = standInOf(view, element);
  const parts = partsOf(view, element);
  const text = textKind(view, element);
  const style = text === 'editor' ? getComputedStyle(element) : undefined;
  const keepsSpace =
    element instanceof HTMLTextAreaElement || /^(pre|pre-wrap|break-spaces)$/.test(style?.whiteSpace ?? '');
  return {
    node: idOf(element),
    tag: element.localName,
    type: input?.type ?? '',
    role,
    text,
    visible: isVisible(view, element),
    disabled: isDisabled(element),
    readOnly: isReadOnly(element),
    secret: secretIn(element) ?? (parts[0] && parts.every(isSingle) && secretIn(parts[0])) ?? false,
    password: isPasswordField(element),
    storedSecret: holdsStoredSecret(element),
    multiline: element instanceof HTMLTextAreaElement || text === 'editor' || text === 'proxy',
    keepsSpace,
    code: text === 'proxy' || (keepsSpace && /mono|courier|consol/i.test(style?.fontFamily ?? '')),
    multiple: element.matches('[multiple], [aria-multiselectable=true]'),
    numeric: role === 'spinbutton' || /^(numeric|decimal)$/.test(attribute('inputmode')),
    opens: role === 'combobox' || element.matches('[aria-haspopup]:not([aria-haspopup=false]), [aria-autocomplete]'),
    expanded: around.slice(0, 3).some((at) => at.ariaExpanded === 'true'),
    hasDatalist: Boolean(input?.list),
    inCell: closest(element, CELL) !== undefined,
    inForm: closest(element, 'form') !== undefined,
    placeholder: attribute('placeholder'),
    markup: [
      view.itemFor(element).name,
      attribute('name'),
      ...around.flatMap((at) => [at.getAttribute('id'), at.getAttribute('class')]),
    ]
      .join(' ')
      .toLowerCase(),
    accept: attribute('accept'),
    takesFolder: input?.webkitdirectory === true,
    draggable: closest(target, '[draggable=true]') !== undefined,
    painted: Boolean(element.parentElement?.closest('canvas')),
    movesVertically: role === 'separator' && element.clientWidth > element.clientHeight,
    language: document.documentElement.lang,
    ...rangeOf(element),
    step: input?.step || undefined,
    parts: parts.map((part) => partOf(view, part)),
    standIn: standIn && idOf(standIn),
  };
}

/** From a label to its control, from inside an editor to the editor, and from a container to the one field in it. */
export function valueHolder(view: View, target: Element): Element {
  if (holdsValue(roleOf(target)) && target.matches('input, select, textarea')) return target;
  const label = closest(target, 'label');
  if (label instanceof HTMLLabelElement && label.control && !holdsValue(roleOf(target))) return label.control;
  const inside = controlsIn(view, target).filter((element) => holdsValue(roleOf(element)));
  const typeable = inside.filter((element) => isTextInput(element) || isEditor(element));
  if (roleOf(target) === 'combobox') return typeable.length === 1 ? (typeable[0] as Element) : target;
  if (holdsValue(roleOf(target))) return target;
  // An editor's toolbar has fields of its own.
  const editors = inside.filter((field) => isEditor(field) || hasEditContext(field));
  const [only, another] = editors.length > 0 && !inside.some(isSegment) ? editors : inside;
  if (only && !another) return only;
  return (inside.length === 0 && (closest(target, (at) => holdsValue(roleOf(at))) ?? proxyOf(view, target))) || target;
}

/** The unseen input of the code editor that draws this text. */
function proxyOf(view: View, drawn: Element): Element | undefined {
  const fields = view.items.filter(({ role, element }) => role === 'textbox' && textKind(view, element) === 'proxy');
  return fields.find(({ element }) => holds(drawingOf(element) ?? element, drawn))?.element;
}

function controlsIn(view: View, container: Element): Element[] {
  const box = view.layout.boxOf.get(container);
  if (!box) return [];
  return view.items
    .filter(
      (item) =>
        item.element !== container &&
        contains(box, item.box) &&
        (holdsValue(item.role) || /^(option|tab)$/.test(item.role)),
    )
    .map((item) => item.element);
}

function isSegment(element: Element): boolean {
  return roleOf(element) === 'spinbutton' && !(element instanceof HTMLInputElement);
}

function isSingle(element: Element): boolean {
  return element instanceof HTMLInputElement && isTextInput(element) && (element.maxLength === 1 || element.size === 1);
}

/** A container's controls. For one box of a code, one segment of a date or one radio button: its whole group. */
function partsOf(view: View, element: Element): Element[] {
  const kind = [isSingle, isSegment, (other: Element) => roleOf(other) === 'radio'].find((test) => test(element));
  if (!kind) return controlsIn(view, element).slice(0, 200);
  const isOfKind = (other: Element) =>
    kind(other) && (roleOf(other) !== 'radio' || other.getAttribute('name') === element.getAttribute('name'));
  let parts: Element[] = [];
  for (const around of [...selfAndAncestors(element)].slice(1, 5)) {
    const inside = controlsIn(view, around);
    if (parts.length > 1 && !inside.every(isOfKind)) break;
    parts = inside.filter(isOfKind);
    if (parts.length > 1 && around.matches('[role=group], [role=radiogroup], fieldset')) break;
  }
  return parts.length > 1 ? parts : [];
}

function partOf(view: View, element: Element): WidgetPart {
  const { role, name } = view.itemFor(element);
  const kind = isSegment(element) ? ` ${element.getAttribute('data-type') ?? ''}` : '';
  return {
    node: idOf(element),
    role,
    name: (name + kind).trim(),
    disabled: isDisabled(element),
    single: isSingle(element),
    segment: isSegment(element),
    ...rangeOf(element),
  };
}

function textKind(view: View, element: Element): Traits['text'] {
  if (isEditor(element)) return 'editor';
  if (hasEditContext(element)) return 'proxy';
  if (!isTextInput(element)) return undefined;
  const box = view.layout.boxOf.get(element);
  const isTiny = element.clientWidth < 20 || element.clientHeight < 8;
  return element instanceof HTMLTextAreaElement && box && (!isSeen(box) || isTiny) ? 'proxy' : 'input';
}

/** Libraries that replace a `<select>` hide it, and put their widget right after it or around it. */
function standInOf(view: View, element: Element): Element | undefined {
  if (!(element instanceof HTMLSelectElement) || isSeen(view.layout.boxOf.get(element))) return undefined;
  const isWidget = (at: Element) => {
    const box = view.layout.boxOf.get(at);
    if (!isSeen(box) || at.matches('label, form, body, input, select, a, [type=submit]')) return false;
    return (
      box.pointer ||
      at.matches('[aria-haspopup], [tabindex]') ||
      at.querySelector('[aria-haspopup], [role=combobox], [tabindex]') !== null
    );
  };
  const wrapper = closest(element.parentElement ?? undefined, '[role=combobox], [role=listbox], [aria-haspopup]');
  return [wrapper, element.nextElementSibling].find((at) => at && isWidget(at)) ?? undefined;
}

export function readingOf(view: View, element: Element): FieldState {
  const chosen =
    element instanceof HTMLSelectElement
      ? Array.from(element.selectedOptions, labelOfOption)
      : element instanceof HTMLInputElement && element.files
        ? Array.from(element.files, (file) => file.name)
        : undefined;
  const position = ariaOf(element, 'ariaValueNow') ?? (element.matches('[type=range]') ? rawValue(element) : undefined);
  const selected = element.ariaSelected === null ? undefined : element.ariaSelected === 'true';
  return {
    connected: element.isConnected,
    value: rawValue(element),
    position: position === undefined ? undefined : Number(position),
    checked: checkedOf(element) ?? selected,
    chosen,
    shown: shownFor(view, element),
    drawn: textKind(view, element) === 'proxy' ? (drawingOf(element) as HTMLElement | undefined)?.innerText : undefined,
    beside: besideOf(view, element),
    invalid: element.ariaInvalid === 'true',
  };
}

function besideOf({ layout }: View, element: Element): string[] {
  const box = layout.boxOf.get(element);
  const around = box?.parent?.parent ?? box?.parent;
  if (!box || !around) return [];
  return [layout.runs[box.from], layout.runs[box.from - 1]].flatMap((run) =>
    run?.seen && contains(around, run.box) ? run.text : [],
  );
}

/** Where the text of an unseen input is drawn. */
function drawingOf(input: Element): Element | undefined {
  return closest(input, (at) => at !== input && at.clientWidth > 40 && at.clientHeight > 10);
}

function shownFor(view: View, element: Element): string[] {
  const isProxy = textKind(view, element) === 'proxy';
  const drawn = isProxy ? drawingOf(element) : element;
  const box = drawn && view.layout.boxOf.get(drawn);
  if (isProxy || element.matches(CELL) || isSegment(element)) return box ? linesIn(view.layout, box, 100_000) : [];
  return shownIn(view, shellOf(view, element));
}
