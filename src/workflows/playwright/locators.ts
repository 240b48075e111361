// A target as a Playwright locator.
import { messageOf } from '../../contracts/errors.ts';
import type { Point } from '../../contracts/rects.ts';
import { parseTarget, type Selector, type Target } from '../../contracts/target.ts';
import { quote } from '../../text/text.ts';
import type { Step } from '../step.ts';
import { hasPlaceholder } from '../template.ts';
import { array, call, concatenation, Inexpressible, options, stringLiteral } from './code.ts';
import { piecesFor, textCode } from './texts.ts';

const VISIBLE = '.filter({ visible: true })';
/** Surefoot's own roles, for what the page has given none. */
const UNMARKED = /^(clickable|draggable|text)$/;
/** Roles whose elements hold the texts by which `[in="…"]` names them. */
const RECORDS = /^(row|listitem|article)$/;
const NAMED_IN_PART = /^(cell|rowheader|columnheader|heading|paragraph|img|dialog|alertdialog|alert|status)$/;
const FRAME = /^i?frame\b[^\s>]*$|^i?frame\[[^\]]*\]$/;

export function targetOf(template: string): Target {
  try {
    return parseTarget(template);
  } catch (error) {
    throw new Inexpressible(messageOf(error));
  }
}

/** The locator of the element that a step acts on. */
export function locatorCode({ on, locator }: Pick<Step, 'on' | 'locator'>): string {
  if (locator !== undefined) return targetCode(locator);
  if (on === undefined) return "page.locator(':focus')";
  // Playwright finds hidden fields by their labels too, and nothing says that the page has none.
  return targetOf(on).selectors.at(-1)?.by === 'label' ? visible(targetCode(on)) : targetCode(on);
}

/** A step is saved with no `locator` if its target serves as one. That is not known of steps that keep nothing for an export. */
export function withLocators(steps: Step[]): Step[] {
  const wereChecked = steps.some(({ locator, moves, sample }) => locator ?? moves ?? sample?.seenAs);
  return steps.map((step) =>
    wereChecked || step.do === 'upload' ? { ...step, locator: step.locator ?? step.on } : step,
  );
}

/** `scope` is the expression in which the search starts. */
export function targetCode(template: string, scope = 'page'): string {
  const { selectors, point } = targetOf(template);
  if (point) throw new Inexpressible(`${quote(template, 60)} is a point, and no element`);
  return chainCode(scope, selectors);
}

function chainCode(scope: string, [selector, ...rest]: Selector[], isFrameSoFar = false): string {
  if (!selector) return scope;
  const from = isFrameSoFar && selector.by !== 'nth' ? `${scope}.contentFrame()` : scope;
  // In a step's `locator`, this role is whichever block has the texts.
  if (selector.by === 'role' && selector.role === 'record') return inRecord(chainCode(from, rest), selector.within);
  const isStillFrame = selector.by === 'nth' ? isFrameSoFar : isFrame(selector);
  return chainCode(selectorCode(from, selector, rest[0]), rest, isStillFrame);
}

function inRecord(elements: string, within: string[] = []): string {
  const root = rootOf(elements);
  return call('inRecord', elements, array(within.map((text) => textCode(text))), root === 'page' ? '' : root);
}

/** Surefoot counts only the matches that show. A role does so in Playwright too. */
export const visible = (code: string): string => (code.endsWith(VISIBLE) ? code : code + VISIBLE);

export const withText = (scope: string, text: string, exact = false): string =>
  call(`${scope}.getByText`, text, options({ exact }));

/** The page, or the frame, in which a locator finds its element. */
export const rootOf = (code: string): string =>
  /^(?:inRecord\()?(page.*?\.contentFrame\(\))(?:(?!\.contentFrame\(\)).)*$/.exec(code)?.[1] ?? 'page';

export const pointCode = ({ x, y }: Point): string => `{ x: ${x}, y: ${y} }`;

export const entersFrame = (template: string): boolean => targetOf(template).selectors.slice(0, -1).some(isFrame);

function isFrame(selector: Selector): boolean {
  return selector.by === 'role' ? selector.role === 'iframe' : selector.by === 'css' && FRAME.test(selector.query);
}

function selectorCode(scope: string, selector: Selector, next: Selector | undefined): string {
  switch (selector.by) {
    case 'nth':
      return scope + ({ 0: '.first()', '-1': '.last()' }[selector.index] ?? `.nth(${selector.index})`);
    case 'label':
      return call(`${scope}.getByLabel`, textCode(selector.query), options({ exact: selector.whole }));
    case 'text':
      return visible(withText(scope, textCode(selector.query), selector.whole));
    case 'role':
      return roleCode(scope, selector);
    default: {
      const found = markupCode(
        scope,
        selector.by === 'xpath' && !/^\.\./.test(selector.query) ? `xpath=${selector.query}` : selector.query,
      );
      const isOne = selector.by === 'xpath' || /^#[\w-]+$|^select\b|^\[data-testid=|type=file/.test(selector.query);
      return next?.by === 'nth' || !(next || isOne) ? visible(found) : found;
    }
  }
}

function markupCode(scope: string, query: string): string {
  const [, attribute, value = ''] = /^\[(data-testid|placeholder|title)="([^"\\]*)"\]$/.exec(query) ?? [];
  if (attribute === 'data-testid') return call(`${scope}.getByTestId`, textCode(value));
  if (attribute)
    return call(`${scope}.getBy${attribute === 'title' ? 'Title' : 'Placeholder'}`, textCode(value), '{ exact: true }');
  const pieces = piecesFor(query).map((piece) =>
    typeof piece === 'string' ? piece : { code: call('inQuotes', piece.code) },
  );
  return call(`${scope}.locator`, concatenation(pieces));
}

function roleCode(scope: string, { role, name, within = [] }: Extract<Selector, { by: 'role' }>): string {
  const root = rootOf(scope);
  const texts = within.map((text) => textCode(text));
  if (texts.length === 0) return namedCode(scope, role, name);
  if (RECORDS.test(role)) {
    const filters = texts.map((text) => `.filter({ has: ${withText(root, text, true)} })`);
    return namedCode(scope, role, name) + filters.join('');
  }
  return inRecord(namedCode(scope, role, name), within);
}

function namedCode(scope: string, role: string, name: string | undefined): string {
  if (role === 'iframe' || role === 'canvas') {
    const named = ['title', 'aria-label'].map((attribute) => `${role}[${attribute}=${JSON.stringify(name)}]`);
    return markupCode(scope, name === undefined ? role : named.join(', '));
  }
  if (UNMARKED.test(role)) {
    if (name === undefined) throw new Inexpressible(`role=${role} is Surefoot's own, and this one has no name`);
    return visible(withText(scope, textCode(name), true));
  }
  const byRole = (named = '') => call(`${scope}.getByRole`, stringLiteral(role), named);
  if (name === undefined) return byRole();
  // Surefoot names a row by its cells, with bars between them.
  if (RECORDS.test(role))
    return name.split(' | ').reduce((code, cell) => `${code}.filter({ hasText: ${textCode(cell)} })`, byRole());
  // In a step's `locator`, dots stand for the rest of a name.
  if (/.…$/.test(name)) return byRole(options({ name: textCode(name.slice(0, -1)) }));
  return byRole(options({ name: textCode(name), exact: !NAMED_IN_PART.test(role) || hasPlaceholder(name) }));
}
