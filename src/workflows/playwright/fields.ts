// Giving a field its value, and asserting that it holds one. A widget takes the moves that it took in the sample.
import type { Move } from '../../contracts/moves.ts';
import { quote } from '../../text/text.ts';
import type { Step } from '../step.ts';
import { awaited, block, call, comment, Inexpressible, options, stringLiteral } from './code.ts';
import type { Context } from './context.ts';
import { locatorCode, targetCode, targetOf, visible, withText } from './locators.ts';
import { secretCode } from './parameters.ts';
import { conditionCode, listCode, textCode, wholeParameter } from './texts.ts';

type Given = Step & { submit?: boolean; byIndex?: boolean };

/** A step's field and value, as expressions. */
interface Field {
  locator: string;
  value: string;
  /** An array, if the step gives several values. `value` then names each in turn. */
  values: string | undefined;
  checked: string;
  parameters: Context['parameters'];
}

function fieldOf(step: Step, { parameters }: Context): Field {
  const texts = [step.value ?? []].flat();
  const isSeveral = texts.length > 1 || wholeParameter(texts[0], 'list', parameters) !== undefined;
  const values = step.do === 'select' && isSeveral ? listCode(texts, parameters) : undefined;
  return {
    locator: locatorCode(step),
    value: step.secret ? secretCode(step.secret) : values ? 'item' : textCode(texts[0] ?? '', parameters),
    values,
    checked: step.checked ? conditionCode(step.checked, parameters) : String(step.do !== 'uncheck'),
    parameters,
  };
}

function elementOf({ on, near }: Move, { locator }: Field): string {
  return on ? targetCode(on) : near ? targetCode(near, locator) : locator;
}

const valueIn = ({ value }: Move, field: Field) =>
  value === undefined ? field.value : textCode(value, field.parameters);

/** The one of a move's elements that `label` names. */
function optionOf(move: Move, field: Field, label: string): string {
  const last = targetOf(move.on ?? move.near ?? '*').selectors.at(-1);
  const all = elementOf(move, field);
  if (last?.by !== 'role') return withText(visible(all), label, !move.loosely);
  return `${all.slice(0, -1)}, ${options({ name: label, exact: !move.loosely })})`;
}

const setChecked = (element: string, checked: string) =>
  /^(true|false)$/.test(checked)
    ? awaited(`${element}.${checked === 'true' ? 'check' : 'uncheck'}`)
    : awaited(`${element}.setChecked`, checked);

const forEach = (name: string, values: string | undefined, lines: string[]) =>
  values && lines.length > 0 ? block(`for (const ${name} of ${values})`, lines) : lines;

function moveLines(move: Move, field: Field): string[] {
  const [element, value] = [elementOf(move, field), valueIn(move, field)];
  switch (move.do) {
    case 'click':
    case 'dblclick':
    case 'blur':
    case 'focus':
      return [awaited(`${element}.${move.do}`)];
    case 'press':
      return [awaited('page.keyboard.press', stringLiteral(move.value ?? ''))];
    case 'fill':
    case 'search':
      return [awaited(`${element}.fill`, value)];
    case 'type':
      return [awaited(`${element}.press`, "'ControlOrMeta+A'"), awaited('page.keyboard.type', value)];
    case 'insert':
      return [awaited(`${element}.press`, "'ControlOrMeta+A'"), awaited('page.keyboard.insertText', value)];
    case 'select':
      return [awaited(`${element}.selectOption`, field.values ?? value)];
    case 'check':
      return [setChecked(element, field.checked)];
    case 'pick':
      return [awaited(`${optionOf(move, field, value)}.click`)];
    case 'pick-path':
      return forEach('part', `${value}.split(/\\s*>\\s*/)`, [awaited(`${optionOf(move, field, 'part')}.click`)]);
    case 'scroll':
      return [awaited('scrollTo', optionOf(move, field, value), element)];
    case 'clear':
      return [awaited('clickAway', element)];
    case 'slide':
      return [awaited('slideTo', element, value)];
    case 'pick-day':
      return [awaited('pickDay', element, value, ...(move.turners ?? []).map((turner) => targetCode(turner)))];
    case 'unknown':
      throw new Inexpressible(`its widget was set in a way that is not kept: ${quote(move.value ?? '', 100)}`);
    default:
      return [];
  }
}

/** For a step that has no moves: a plain field, or one from a workflow that was saved before they were kept. */
function plainLines(step: Given, field: Field): string[] {
  const { locator, value, values } = field;
  if (step.do === 'fill') return [awaited(`${locator}.fill`, value)];
  if (step.do !== 'select') return [setChecked(locator, field.checked)];
  if (step.byIndex) {
    const indexes = `${values ?? `[${value}]`}.map((index) => ({ index: Number(index) }))`;
    return [awaited(`${locator}.selectOption`, indexes)];
  }
  return [awaited('choose', locator, values ?? `[${value}]`)];
}

export function fieldLines(step: Given, context: Context): string[] {
  const field = fieldOf(step, context);
  const { moves } = step;
  const submit = step.submit ? [awaited(`${field.locator}.press`, "'Enter'")] : [];
  if (!moves) return [...plainLines(step, field), ...submit];

  const linesOf = (some: Move[]) => some.flatMap((move) => moveLines(move, field));
  const [first, last] = [moves.findIndex(({ each }) => each), moves.findLastIndex(({ each }) => each) + 1];
  const lines =
    first < 0
      ? linesOf(moves)
      : [
          ...linesOf(moves.slice(0, first)),
          ...forEach('item', field.values, linesOf(moves.slice(first, last))),
          ...linesOf(moves.slice(last)),
        ];
  if (lines.length === 0) {
    context.warn('its widget held the value already in the sample, so the test only checks that it does');
    lines.push(comment('The sample found this value chosen, so how to choose another is not known.'));
  }
  const readsBack = moves.some((move) => move.do === 'shows' || move.do === 'holds') && !step.sample;
  return [...lines, ...(readsBack ? holdsLines(step, context) : []), ...submit];
}

/** Asserts that a step's field holds the step's value. */
export function holdsLines(step: Given, context: Context): string[] {
  const field = fieldOf(step, context);
  const { locator, values, checked } = field;
  const { moves = [] } = step;
  const expecting = (element: string, matcher: string, operand = '') =>
    awaited(`${call('expect', element)}.${matcher}`, operand);
  if (/^(un)?check$/.test(step.do))
    return [expecting(locator, 'toBeChecked', checked === 'true' ? '' : `{ checked: ${checked} }`)];

  const signs = moves.filter((move) => /^(shows|holds|ticks|slide)$/.test(move.do));
  const lines = signs.flatMap((move) => {
    const [element, value] = [elementOf(move, field), valueIn(move, field)];
    if (move.do === 'holds') return [expecting(element, 'toHaveValue', value)];
    if (move.do === 'slide') return [expecting(element, 'toHaveAttribute', `'aria-valuenow', ${value}`)];
    if (move.do === 'ticks') return forEach('item', values, [expecting(optionOf(move, field, value), 'toBeChecked')]);
    const ignoring = options({ ignoreCase: move.loosely });
    return forEach('item', values, [expecting(element, 'toContainText', [value, ignoring].filter(Boolean).join(', '))]);
  });
  if (lines.length > 0) return lines;
  if (step.do === 'fill' && !moves.some((move) => move.do === 'select'))
    return [expecting(locator, 'toHaveValue', field.value)];
  return forEach('item', values, [`await expect.poll(() => ${call('shownBy', locator)}).toContain(${field.value});`]);
}
