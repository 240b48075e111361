// Which fields hold a secret: a password, a card's number or security code, or a one-time code.
import { dropOldest } from '../contracts/oldest.ts';
import type { FieldSecret } from '../contracts/secrets.ts';
import { kindOfLabel, kindOfName } from '../secrecy/names.ts';
import { isTextInput } from './roles.ts';
import { labelsOf, referenced, selfAndAncestors } from './tree.ts';

const MAX_PASSWORDS_KEPT = 20;
const CODE_BOXES = { least: 4, most: 8 };
const BY_AUTOCOMPLETE: Record<string, FieldSecret> = { 'cc-number': 'card', 'cc-csc': 'cvc', 'one-time-code': 'code' };

const wasPasswordField = new WeakMap<Element, boolean>();
const passwords = new Set<string>();
/** Each field's names from the last walk: a text beside it may be one, and its placeholder another. */
const names = new WeakMap<Element, string[]>();

/**
 * A field that the page masks, and whose value it is therefore unlikely to show elsewhere. It still counts after a
 * "show password" button has made it a text field, or swapped it for one.
 */
export function isPasswordField(element: Element): boolean {
  if (!(element instanceof HTMLInputElement) || !isTextInput(element)) return false;
  const isOne = seemsPasswordField(element);
  wasPasswordField.set(element, isOne);
  if (isOne && element.value) passwords.add(element.value);
  dropOldest(passwords, MAX_PASSWORDS_KEPT);
  return isOne;
}

function seemsPasswordField(input: HTMLInputElement): boolean {
  return (
    (wasPasswordField.get(input) ?? passwords.has(input.value)) ||
    input.type === 'password' ||
    /password|cc-csc/.test(input.autocomplete) ||
    /(^|[_.[-])(password|passwd|pwd)\]?$/i.test(input.name) ||
    getComputedStyle(input).getPropertyValue('-webkit-text-security') !== 'none'
  );
}

export function noteNames(element: Element, texts: string[]): void {
  if (element instanceof HTMLInputElement) names.set(element, texts);
}

export function secretIn(element: Element): FieldSecret | undefined {
  if (!(element instanceof HTMLInputElement) || !isTextInput(element)) return undefined;
  return kindOfField(element, isPasswordField(element));
}

function kindOfField(element: HTMLInputElement, isMasked: boolean): FieldSecret | undefined {
  const declared = BY_AUTOCOMPLETE[element.getAttribute('autocomplete')?.split(' ').at(-1) ?? ''];
  if (declared) return declared;
  if (isCodeBox(element)) return 'code';
  // Nobody types into a field that is read-only, and what it shows is there to be read.
  const mayBeOne = isMasked || (/^(text|tel|number)$/.test(element.type) && !element.readOnly);
  const named = mayBeOne
    ? (namesOf(element).map(kindOfLabel).find(Boolean) ?? kindOfName(element.name || element.id))
    : undefined;
  return named && named !== 'token' ? named : isMasked ? 'password' : undefined;
}

/** It has a value that must not show. An empty field is not asked for its label, since a long form has many. */
export function holdsSecret(element: Element): boolean {
  const isMasked = isPasswordField(element);
  return element instanceof HTMLInputElement && element.value !== '' && (isMasked || secretIn(element) !== undefined);
}

/** As `holdsSecret`, but it remembers nothing, so that asking in the middle of an action changes no later answer. */
export function holdsSecretNow(element: Element): boolean {
  if (!(element instanceof HTMLInputElement) || !isTextInput(element) || element.value === '') return false;
  return kindOfField(element, seemsPasswordField(element)) !== undefined;
}

function namesOf(input: HTMLInputElement): string[] {
  const labels = () => [...referenced(input, 'aria-labelledby'), ...labelsOf(input)];
  return names.get(input) ?? [input.ariaLabel ?? (labels()[0]?.textContent || input.placeholder)];
}

/** A short row of boxes for one character each is how sites ask for a code, often with no label at all. */
function isCodeBox(input: HTMLInputElement): boolean {
  if (input.maxLength !== 1) return false;
  const counts = [...selfAndAncestors(input)]
    .slice(1, 5)
    .map((around) => around.querySelectorAll('input[maxlength="1"]').length);
  const most = Math.max(...counts);
  return most >= CODE_BOXES.least && (counts.find((count) => count >= CODE_BOXES.least) as number) <= CODE_BOXES.most;
}
