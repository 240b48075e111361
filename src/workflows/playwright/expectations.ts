// A step's expectations as web-first assertions.
import type { Step } from '../step.ts';
import { urlPatternCode } from './addresses.ts';
import { awaited, block, call, expecting, Inexpressible, polling, stringLiteral } from './code.ts';
import type { Context } from './context.ts';
import { entersFrame, locatorCode, visible, withText } from './locators.ts';
import { paramCode, textCode, wholeParameter } from './texts.ts';

/** The lines that come before the action, and those after it. */
export interface Assertions {
  before: string[];
  after: string[];
}

interface Pair {
  on: string;
  is: string | number;
}

/** What is counted, or must be missing, can only be judged once the page has fetched all that it will show. */
export const LOADED = awaited('page.waitForLoadState', "'networkidle'");

const aria = (name: string) => `toHaveAttribute('aria-${name}', 'true')`;
const STATES: [present: string, absent: string, matcher: string][] = [
  ['visible', 'hidden', 'toBeVisible()'],
  ['checked', 'unchecked', 'toBeChecked()'],
  ['disabled', 'enabled', 'toBeDisabled()'],
  ['editable', 'readonly', 'toBeEditable()'],
  ['focused', 'unfocused', 'toBeFocused()'],
  ['selected', 'unselected', aria('selected')],
  ['expanded', 'collapsed', aria('expanded')],
  ['pressed', 'unpressed', aria('pressed')],
  ['invalid', 'valid', aria('invalid')],
];

/** A target that a step acts on has that step's locator. */
const elementCode = (on: string, { steps }: Context) => locatorCode(steps.find((step) => step.on === on) ?? { on });

function textLines(template: string, shows: boolean, { parameters, steps }: Context): string[] {
  const list = wholeParameter(template, 'list', parameters);
  const text = list ? 'item' : textCode(template, parameters);
  const found = visible(withText('page', text));
  const line = steps.some(({ on, locator = on }) => locator && entersFrame(locator))
    ? polling(call('showsInAnyFrame', 'page', text), 'toBe', String(shows))
    : shows
      ? expecting(`${found}.first()`, 'toBeVisible')
      : expecting(found, 'toHaveCount', '0');
  return list ? block(`for (const item of ${paramCode(list)})`, [line]) : [line];
}

const after = (...lines: string[]): Assertions => ({ before: [], after: lines });

const WRITERS: Record<string, (spec: never, context: Context) => Assertions> = {
  url: (pattern: string) => after(expecting('page', 'toHaveURL', urlPatternCode(pattern))),
  text: (text: string, context) => after(...textLines(text, true, context)),
  element: (on: string, context) => after(expecting(`${elementCode(on, context)}.first()`, 'toBeVisible')),
  state({ on, is }: Pair, context) {
    const [present, , matcher] = STATES.find((state) => state.includes(String(is))) ?? [];
    return after(`await expect(${elementCode(on, context)}).${is === present ? '' : 'not.'}${matcher};`);
  },
  value({ on, is }: Pair, context) {
    const [element, value] = [elementCode(on, context), textCode(String(is), context.parameters)];
    const isInput = context.steps.some((step) => step.on === on && step.do === 'fill' && !step.moves);
    return after(isInput ? expecting(element, 'toHaveValue', value) : polling(call('shownBy', element), 'toBe', value));
  },
  count({ on, is }: Pair, context) {
    const all = visible(elementCode(on, context));
    if (!/^[+-]/.test(String(is))) return after(expecting(all, 'toHaveCount', String(Number(is))));
    const count = context.name('count');
    return {
      before: [LOADED, `const ${count} = await ${all}.count();`],
      after: [expecting(all, 'toHaveCount', `${count} ${String(is)[0]} ${Math.abs(Number(is))}`)],
    };
  },
  // These come last, since they also hold on a page that has yet to show anything.
  noText: (text: string, context) => after(...textLines(text, false, context)),
  noElement: (on: string, context) => after(expecting(visible(elementCode(on, context)), 'toHaveCount', '0')),
};

export function assertionsOf({ stored, ...expected }: Step['expect'] = {}, context: Context): Assertions {
  const unknown = Object.keys(expected).find((kind) => !Object.hasOwn(WRITERS, kind));
  if (unknown) throw new Inexpressible(`its expectation ${stringLiteral(unknown)} has no counterpart`);
  const all = Object.entries(WRITERS).flatMap(([kind, writer]) =>
    [expected[kind] ?? []].flat().map((spec) => writer(spec as never, context)),
  );
  return { before: all.flatMap((each) => each.before), after: all.flatMap((each) => each.after) };
}
