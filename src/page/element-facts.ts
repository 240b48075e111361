import type { ElementFacts } from '../contracts/engine.ts';
import type { FieldValue } from '../contracts/verdicts.ts';
import { says } from '../lexicon/match.ts';
import { withoutTicking } from '../lexicon/ticking.ts';
import { isSecretName } from '../secrecy/names.ts';
import { shorten } from '../text/text.ts';
import { iconNamesOf } from './icons.ts';
import { identityOf } from './identity.ts';
import { type Run, textIn } from './layout.ts';
import { isNoise } from './mutations.ts';
import { CONTROLS, DIALOG, isTextInput, roleOf } from './roles.ts';
import { holdsSecret } from './secret-fields.ts';
import { checkedOf, rawValue } from './states.ts';
import { questionBefore, subjectOf } from './subject.ts';
import { closest, descendants } from './tree.ts';
import type { View } from './view.ts';

const MAX_SCOPE_RUNS = 2000;
const FIELD = 'input, select, textarea, [contenteditable], [aria-checked]';
const MAX_SENDS = 100;
const MAX_SENT_CHARS = 4000;
const AMOUNT = /\p{Sc}\s?\d[\d.,]*\d?|\d[\d.,]*\s?(\p{Sc}|USD|EUR|GBP|CNY|元)/gu;

/** The part of the page that pressing an element is about, and its fields. */
interface Scope {
  scope: Element;
  fields: Element[];
}

function scopeOf(view: View, element: Element): Scope {
  const form = formOf(element);
  const scope = form ?? closest(element, DIALOG) ?? fieldsAround(view, element);
  // The scope may be most of a large page, which the browser searches far faster than we can walk it.
  const inside = view.layout.roots.length > 0 ? descendants(scope) : scope.querySelectorAll(FIELD);
  const fields = [...inside, ...(form ? Array.from(fieldsOf(form)) : [])].filter((field) => field.matches(FIELD));
  return { scope, fields: [...new Set(fields)] };
}

/** What a person reads before pressing the element: the values and the words of its form. */
export function formContentOf(view: View, element: Element): { values: string; texts: string[] } {
  return formContentIn(view, scopeOf(view, element));
}

function formContentIn(view: View, { scope, fields }: Scope): ReturnType<typeof formContentOf> {
  const box = view.layout.boxOf.get(scope);
  const runs = box ? view.layout.runs.slice(box.from, Math.min(box.to, box.from + MAX_SCOPE_RUNS)) : [];
  const seen = runs.filter((run) => run.seen && !run.box.element.closest('[role=timer]'));
  const steady = withoutTicking(seen.map((run) => run.text));
  // An approval ignores a ticker elsewhere on the page, but is bound to a form's own price, however often that changes.
  const isFormOrDialog = scope.matches(`form, ${DIALOG}`);
  const counts = ({ text, box }: Run) => !isNoise(box.element) || (isFormOrDialog && text.search(AMOUNT) >= 0);
  return {
    values: JSON.stringify(fields.map((field) => [rawValue(field), checkedOf(field)])),
    texts: seen.flatMap((run, at) => (counts(run) && steady[at]) || []),
  };
}

export function factsOf(view: View, target: Element, viaEnter: boolean): ElementFacts {
  const element = (viaEnter ? pressedByEnter(target) : undefined) ?? controlAround(view, target);
  const item = view.itemFor(element);
  const form = formOf(element);
  const dialog = view.layout.boxOf.get(closest(element, DIALOG) as Element);
  const scope = scopeOf(view, element);
  const terms = formContentIn(view, scope);
  const labels = scope.fields.flatMap((field) =>
    field.matches('[type=submit]') ? [] : (view.listed(field)?.name ?? []),
  );
  // In a form with fields, "Continue" submits them, and is not the answer to a question.
  const isAnswer = !dialog && (!form || labels.length === 0) && says(item.name, 'agree');
  const question = isAnswer ? questionBefore(view, item) : undefined;
  const subject = subjectOf(view, item, question);
  const action = element.getAttribute('formaction') ?? form?.getAttribute('action') ?? '';
  const amounts = [...new Set(terms.texts.join(' ').match(AMOUNT))].slice(-3);
  const unsaid = subject.isRow ? [] : amounts.filter((amount) => !subject.texts.join(' ').includes(amount));
  const record = JSON.stringify([subject.steady, unsaid, identityOf(view, item).context]);
  return {
    role: item.role,
    name: item.name,
    submits: form !== undefined && (isSubmitButton(element) || (viaEnter && element instanceof HTMLInputElement)),
    folds: element.ariaExpanded !== null || element.matches('summary'),
    lang: closest(element, '[lang]')?.getAttribute('lang') ?? undefined,
    icons: iconNamesOf(item),
    destination: destinationOf(element),
    form: form && {
      action,
      takesCard: form.querySelector('[autocomplete~=cc-number]') !== null,
      purpose: purposeOf(view, form),
      labels,
    },
    dialog: dialog ? textIn(view.layout, dialog, 200) : question,
    beside: [subject.texts.join(' '), ...unsaid].filter(Boolean).join(', '),
    record,
    sends: sendsOf(view, scope, form !== undefined),
    state: JSON.stringify([item.role, item.name, record, action, terms]),
  };
}

/** The fields that a press would send. Outside a form, an empty field is probably unrelated, and is left out. */
function sendsOf(view: View, scope: Scope, hasForm: boolean): FieldValue[] {
  const fields = scope.fields.filter(
    (field) =>
      !field.matches(':disabled, [type=radio]:not(:checked), [type=submit], [type=button], [type=reset], [type=image]'),
  );
  const shown = fields.slice(0, MAX_SENDS).map((field) => ({
    name: view.listed(field)?.name || (field.getAttribute('name') ?? ''),
    value: shownValue(field),
  }));
  const rest = fields.length > MAX_SENDS ? [{ name: '…', value: `and ${fields.length - MAX_SENDS} more` }] : [];
  return [...shown.filter(({ name, value }) => value || (hasForm && name)), ...rest];
}

function shownValue(field: Element): string {
  const checked = checkedOf(field);
  if (checked !== undefined) return checked ? '☑' : '☐';
  const value = rawValue(field) ?? '';
  const isToken = field.matches('[type=hidden]') && isSecretName(field.getAttribute('name') ?? '');
  return value && (holdsSecret(field) || isToken) ? '••••••' : shorten(value, MAX_SENT_CHARS);
}

function purposeOf(view: View, form: HTMLFormElement): string {
  if (closest(form, 'search, [role=search]')) return 'search';
  const button = Array.from(fieldsOf(form)).find(isSubmitButton);
  return (button && view.listed(button)?.name) ?? '';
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

/** How Rails, Turbo, htmx, Livewire and inline handlers give a link something else to do. */
const SCRIPTED =
  /^(onclick|data-(.*-)?(method|confirm|remote|url)|(data-)?hx-(post|put|patch|delete)|(wire|phx)[:-]click.*)$/;
const ROUTE = /^#!?\/./;

/** The address that a plain link opens. Undefined for a link that a script has turned into a button. */
function destinationOf(element: Element): string | undefined {
  if (!(element instanceof HTMLAnchorElement)) return undefined;
  const href = element.getAttribute('href')?.trim();
  if (!href || element.protocol === 'javascript:') return undefined;
  if (element.getAttributeNames().some((name) => SCRIPTED.test(name))) return undefined;
  const isEmptyFragment = href.startsWith('#') && !ROUTE.test(href) && !document.getElementById(href.slice(1));
  return isEmptyFragment ? undefined : element.href;
}
