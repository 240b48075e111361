// Giving a field its value. A widget takes the moves that it took in the sample.
import type { Move } from '../../contracts/moves.ts';
import { plain } from '../../text/text.ts';
import type { Step } from '../step.ts';
import { fillIn, hasPlaceholder, placeholdersIn } from '../template.ts';
import { awaited, block, comment, Inexpressible, stringLiteral } from './code.ts';
import type { Context } from './context.ts';
import { FieldCode } from './field.ts';
import { holdingLines } from './holding.ts';
import { locatorCode } from './locators.ts';
import { textCode } from './texts.ts';

/** With the switches, which the schema knows only at run time. */
type Given = Step & { submit?: boolean; byIndex?: boolean };

export function settingLines(step: Given, context: Context): string[] {
  const { moves } = step;
  const constant = moves && moves.length > 2 ? context.name(`${stemFor(step)}Field`) : undefined;
  const field = new FieldCode(step, context.parameters, constant);
  return [
    ...(constant ? [`const ${constant} = ${locatorCode(step)};`] : []),
    ...(moves ? widgetLines(step, moves, field, context) : plainLines(step, field)),
    ...(step.submit ? [awaited(`${field.locator}.press`, "'Enter'")] : []),
  ];
}

/** After the field's label, or else its parameter. */
function stemFor({ on = '', value }: Step): string {
  const label = /(?:label=|name=|text=)"([^"{]+)"/.exec(on)?.[1] ?? placeholdersIn(String(value))[0]?.name ?? '';
  const [first = 'the', ...others] = label.toLowerCase().match(/[a-z][a-z\d]*/g) ?? [];
  return (
    first +
    others
      .slice(0, 2)
      .map((word) => word.replace(/./, (letter) => letter.toUpperCase()))
      .join('')
  );
}

function widgetLines(step: Step, moves: Move[], field: FieldCode, context: Context): string[] {
  const linesOf = (from: number, to?: number) => moves.slice(from, to).flatMap((move) => moveLines(move, field));
  const from = Math.max(
    0,
    moves.findIndex(({ each }) => each),
  );
  const to = moves.findLastIndex(({ each }) => each) + 1;
  const lines = [...linesOf(0, from), ...field.forEach(linesOf(from, to)), ...linesOf(to)];
  if (lines.length === 0) {
    context.warn('its widget held the value already in the sample, so the test only checks that it does');
    return [
      comment('The sample found this value chosen, so how to choose one is not known.'),
      ...holdingLines(step, field),
    ];
  }
  // A choice that is itself the write may lead away from its field.
  const readsBack = moves.some((move) => /^(shows|holds|ticks)$/.test(move.do)) && !step.sample;
  return [...sampleGuard(step, context), ...lines, ...(readsBack ? holdingLines(step, field) : [])];
}

function moveLines(move: Move, field: FieldCode): string[] {
  const [element, value] = [field.at(move), field.valueFor(move)];
  switch (move.do) {
    case 'click':
    case 'dblclick':
    case 'focus':
      return [awaited(`${element}.${move.do}`)];
    case 'blur':
      return [awaited(`${field.root}.locator(':focus').last().blur`)];
    case 'press':
      return [awaited('page.keyboard.press', stringLiteral(move.value ?? ''))];
    case 'select':
      return [awaited(`${element}.selectOption`, field.values ?? value)];
    case 'fill':
    case 'search':
      return [awaited(`${element}.fill`, value)];
    case 'keys':
      return [awaited(`${element}.pressSequentially`, value)];
    case 'type':
      return [awaited('typeOver', element, value)];
    case 'paste':
      return [awaited('pasteOver', element, value)];
    case 'spell':
      return block(`for (const [at, character] of [...${value}.replace(/[\\s-]/g, '')].entries())`, [
        awaited(`${element}.nth(at).fill`, 'character'),
      ]);
    case 'scroll':
      return [awaited('scrollTo', field.option(move, value), element)];
    case 'pick':
      return field.forLevels(move, (label) => awaited(`${field.option(move, label)}.click`));
    case 'clear':
      return [awaited('clickAway', field.chosen(move), move.value === 'selected' ? field.at(move) : field.locator)];
    case 'pick-day':
      return [awaited('pickDay', element, value, ...(move.turners ?? []).map((on) => field.at({ on })))];
    case 'slide':
      return [awaited('slideTo', element, value)];
    case 'unknown':
      throw new Inexpressible(plain(move.value ?? 'its widget is unknown', 100));
    default:
      return [];
  }
}

/** A move that has the sample's own text would ignore another value of the parameter. */
function sampleGuard({ moves = [], value }: Step, { values, parameters, warn }: Context): string[] {
  const isFixed = (move: Move) =>
    /^(fill|type|keys|pick-day|holds)$/.test(move.do) && move.value !== undefined && !hasPlaceholder(move.value);
  if (typeof value !== 'string' || !hasPlaceholder(value) || !moves.some(isFixed)) return [];
  warn("its widget writes the value in a form of its own, so the test can give it only the sample's");
  const samples = Object.fromEntries(Object.keys(values).map((name) => [name, parameters[name]?.sample ?? '']));
  const given = `${textCode(value, parameters)}, 'the only value that the next lines can set'`;
  return [`expect(${given}).toBe(${stringLiteral(fillIn(value, samples))});`];
}

/** For a step that has no moves: a plain field, or one from a workflow that was saved before they were kept. */
function plainLines(step: Given, field: FieldCode): string[] {
  const { locator, value, values } = field;
  if (step.do === 'fill') return [awaited(`${locator}.fill`, value)];
  if (step.do !== 'select') return [setChecked(locator, field.checked)];
  if (step.byIndex) {
    const indexes = `${values ?? `[${value}]`}.map((index) => ({ index: Number(index) }))`;
    return [awaited(`${locator}.selectOption`, indexes)];
  }
  return [awaited('choose', locator, values ?? `[${value}]`)];
}

const setChecked = (element: string, checked: string) =>
  /^(true|false)$/.test(checked)
    ? awaited(`${element}.${checked === 'true' ? 'check' : 'uncheck'}`)
    : awaited(`${element}.setChecked`, checked);
