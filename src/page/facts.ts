import type { Facts } from '../contracts/engine.ts';
import { identityOf } from './identity.ts';
import { textIn } from './layout.ts';
import { isNoise } from './mutations.ts';
import { CONTROLS, DIALOG, isTextInput, roleOf } from './roles.ts';
import { checkedOf, rawValue } from './states.ts';
import { closest, descendants } from './tree.ts';
import type { View } from './view.ts';

const MAX_SCOPE_CHARS = 20_000;

export function factsOf(view: View, target: Element, viaEnter: boolean): Facts {
  const element = (viaEnter ? pressedByEnter(target) : undefined) ?? controlAround(view, target);
  const item = view.itemFor(element);
  const form = formOf(element);
  const dialog = closest(element, DIALOG);
  const textOf = (scope: Element | undefined, max: number) => {
    const box = scope && view.layout.boxOf.get(scope);
    return box && textIn(view.layout, box, max, (run) => run.seen && !isNoise(run.box.element));
  };
  const scope = form ?? dialog ?? fieldsAround(view, element);
  const values = [...descendants(scope), ...(form ? Array.from(fieldsOf(form)) : [])].flatMap((field) =>
    field.matches('input, select, textarea, [contenteditable], [aria-checked]')
      ? [rawValue(field), checkedOf(field)]
      : [],
  );
  const action = element.getAttribute('formaction') ?? form?.getAttribute('action') ?? '';
  return {
    role: item.role,
    name: item.name,
    submits: form !== undefined && (isSubmitButton(element) || (viaEnter && element instanceof HTMLInputElement)),
    form: form && { action, takesCard: form.querySelector('[autocomplete~=cc-number]') !== null },
    dialog: textOf(dialog, 200),
    state: JSON.stringify([location.href, identityOf(view, item), action, values, textOf(scope, MAX_SCOPE_CHARS)]),
  };
}

/** A press on an icon is a press on its button, and one on a label is one on its control. */
function controlAround(view: View, target: Element): Element {
  const found = closest(
    target,
    (at) => at instanceof HTMLLabelElement || CONTROLS.has(view.listed(at)?.role ?? roleOf(at)),
  );
  return (found instanceof HTMLLabelElement ? found.control : found) ?? target;
}

function formOf(element: Element): HTMLFormElement | undefined {
  const owner = 'form' in element && element.form instanceof HTMLFormElement ? element.form : closest(element, 'form');
  return owner instanceof HTMLFormElement ? owner : undefined;
}

/** A field named "elements" would hide the form's own property. */
function fieldsOf(form: HTMLFormElement): HTMLFormControlsCollection {
  return Reflect.get(HTMLFormElement.prototype, 'elements', form);
}

function isSubmitButton(element: Element): boolean {
  return (
    (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) &&
    /^(submit|image)$/.test(element.type)
  );
}

function pressedByEnter(element: Element): Element | undefined {
  if (!(element instanceof HTMLInputElement) || roleOf(element) === 'button') return composerButton(element);
  const form = formOf(element);
  return form ? Array.from(fieldsOf(form)).find(isSubmitButton) : composerButton(element);
}

/** Chat boxes send on Enter with no form. The only button beside the box says what Enter does. */
function composerButton(element: Element): Element | undefined {
  if (!isTextInput(element) && roleOf(element) !== 'textbox') return undefined;
  const around = element.parentElement?.querySelector('button')
    ? element.parentElement
    : element.parentElement?.parentElement;
  if (!around || around === document.body || around.querySelectorAll('input, textarea').length > 1) return undefined;
  const buttons = around.querySelectorAll('button');
  return buttons.length === 1 ? buttons[0] : undefined;
}

/** With no form, an approval is bound to the smallest part of the page that holds the button and a field, or else text. */
function fieldsAround(view: View, element: Element): Element {
  const own = view.itemFor(element).box;
  const hasField = (at: Element) => at !== element && at.querySelector('input, select, textarea') !== null;
  const isRow = (at: Element) => at.matches('tr, li, [role=row]');
  return closest(element, (at) => isRow(at) || hasField(at)) ?? own.parent?.parent?.element ?? document.documentElement;
}
