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
  const isOne =
    (wasPasswordField.get(element) ?? passwords.has(element.value)) ||
    element.type === 'password' ||
    /password|cc-csc/.test(element.autocomplete) ||
    /(^|[_.[-])(password|passwd|pwd)\]?$/i.test(element.name) ||
    getComputedStyle(element).getPropertyValue('-webkit-text-security') !== 'none';
  wasPasswordField.set(element, isOne);
  if (isOne && element.value) passwords.add(element.value);
  dropOldest(passwords, MAX_PASSWORDS_KEPT);
  return isOne;
}

export function noteNames(element: Element, texts: string[]): void {
  if (element instanceof HTMLInputElement) names.set(element, texts);
}

export function secretIn(element: Element): FieldSecret | undefined {
  if (!(element instanceof HTMLInputElement) || !isTextInput(element)) return undefined;
  const isMasked = isPasswordField(element);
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
