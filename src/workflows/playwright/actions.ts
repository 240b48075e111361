// A step's action, bare: no wait, and no assertion.
import { parseDuration } from '../../contracts/deadline.ts';
import { parsePoint } from '../../contracts/rects.ts';
import { parseChord } from '../../driver/input/keys.ts';
import { quote } from '../../text/text.ts';
import type { Step } from '../step.ts';
import { hasPlaceholder } from '../template.ts';
import { addressCode } from './addresses.ts';
import { array, awaited, block, call, Inexpressible, inPattern, options, polling, stringLiteral } from './code.ts';
import type { Context } from './context.ts';
import { locatorCode, pointCode, targetCode, targetOf } from './locators.ts';
import { settingLines } from './setting.ts';
import { listCode, textCode } from './texts.ts';

/** With the switches, which the schema knows only at run time. */
type Given = Step & { right?: boolean; force?: boolean; address?: boolean };
type Writer = (step: Given, context: Context) => string[];

const valuesOf = (step: Step) => [step.value ?? []].flat();
const valueCode = (step: Step, { parameters }: Context) => textCode(valuesOf(step)[0] ?? '', parameters);

/** In Playwright's spelling, which is stricter. */
function keysOf(chord: string): string[] {
  const { modifiers, key } = parseChord(chord);
  return [...modifiers, key.key === ' ' ? 'Space' : key.key];
}

function positionOf({ on = '', at }: Step): string | undefined {
  const offset = at === undefined ? targetOf(on).offset : parsePoint(at);
  return offset && pointCode(offset);
}

const pointer =
  (method: 'click' | 'dblclick' | 'hover'): Writer =>
  (step) => {
    const held = [step.with ?? []].flat().flatMap(keysOf);
    if (held.some((name) => !/^(Alt|Control|ControlOrMeta|Meta|Shift)$/.test(name)))
      throw new Inexpressible('it holds a key that is no modifier');
    const manner = {
      button: step.right ? "'right'" : undefined,
      clickCount: step.times,
      delay: step.hold && parseDuration(step.hold),
    };
    const { point } = targetOf(step.on ?? '');
    if (point?.of === 'viewport' && held.length === 0)
      return [awaited(`page.mouse.${method === 'hover' ? 'move' : method}`, `${point.x}, ${point.y}`, options(manner))];
    const modifiers = held.length > 0 && array(held.map(stringLiteral));
    const all = options({ ...manner, modifiers, position: positionOf(step), force: step.force });
    return [awaited(`${locatorCode(step)}.${method}`, all)];
  };

const drag: Writer = (step) => {
  if (step.by || step.via || step.with || step.hold)
    throw new Inexpressible('it drags by a distance, by way of other points, or with something held');
  const to = step.to ?? '';
  const manner = options({
    sourcePosition: positionOf(step),
    targetPosition: positionOf({ do: 'drag', on: to }),
    steps: 12,
  });
  return [awaited(`${locatorCode(step)}.dragTo`, targetCode(to), manner)];
};

const WHEEL: Record<string, string> = {
  up: '0, -600',
  down: '0, 600',
  left: '-600, 0',
  right: '600, 0',
  top: '0, -1e6',
  bottom: '0, 1e6',
};

const scroll: Writer = (step) => {
  const isWhere = step.value === undefined && (Object.hasOwn(WHEEL, step.on ?? '') || /^[+-]?\d/.test(step.on ?? ''));
  const [where] = isWhere ? [step.on] : valuesOf(step);
  if (where === undefined) return [awaited(`${locatorCode(step)}.scrollIntoViewIfNeeded`)];
  const by = Object.hasOwn(WHEEL, where) ? WHEEL[where] : /^[+-]\d+$/.test(where) && `0, ${Number(where)}`;
  if (!by || step.with) throw new Inexpressible(`it scrolls to ${quote(where, 40)}, which a wheel cannot`);
  const over = step.on === undefined || isWhere ? [] : [awaited(`${locatorCode(step)}.hover`)];
  return [...over, awaited('page.mouse.wheel', by)];
};

const press: Writer = (step, context) => {
  const [chord = ''] = valuesOf(step);
  const keys = hasPlaceholder(chord) ? valueCode(step, context) : stringLiteral(keysOf(chord).join('+'));
  return [awaited(`${step.on ? locatorCode(step) : 'page.keyboard'}.press`, keys)];
};

/** Focus alone would leave the caret at the start. */
const appending = (step: Step) => awaited(`${locatorCode(step)}.press`, "'ControlOrMeta+End'");

const read: Writer = (step, { name }) => {
  const [label = '', pattern] = valuesOf(step);
  if (pattern !== undefined && hasPlaceholder(pattern)) throw new Inexpressible('its pattern holds a parameter');
  const source = !step.on
    ? 'page.url()'
    : step.address
      ? `${locatorCode(step)}.getAttribute('href')`
      : call('shownBy', locatorCode(step));
  const wanted = pattern === undefined ? '\\S' : pattern.split('*').map(inPattern).join('.+');
  const value = name('value');
  return [
    polling(source, 'toMatch', `/${wanted}/`),
    `const ${value} = ${step.on ? 'await ' : ''}${source};`,
    `test.info().annotations.push({ type: ${stringLiteral(label)}, description: ${value} });`,
  ];
};

const download: Writer = (step, { name }) => {
  const downloading = name('downloading');
  return [
    `const ${downloading} = page.waitForEvent('download');`,
    awaited(`${locatorCode(step)}.click`),
    `expect(await (await ${downloading}).failure()).toBeNull();`,
  ];
};

const WRITERS: Record<string, Writer> = {
  open(step, { site, steps }) {
    const [url = ''] = valuesOf(step);
    // After a sign-in, a change of the hash alone would not start the test in a new document.
    const mayStay = step === steps[0] && url.includes('#');
    return [
      mayStay ? awaited('loadAfresh', 'page', addressCode(url, site)) : awaited('page.goto', addressCode(url, site)),
    ];
  },
  back: () => [awaited('page.goBack')],
  forward: () => [awaited('page.goForward')],
  reload: () => [awaited('page.reload')],
  click: pointer('click'),
  dblclick: pointer('dblclick'),
  hover: pointer('hover'),
  drag,
  scroll,
  press,
  fill: settingLines,
  select: settingLines,
  check: settingLines,
  uncheck: settingLines,
  type: (step, context) => [appending(step), awaited('page.keyboard.type', valueCode(step, context))],
  paste: (step, context) => [appending(step), awaited('page.keyboard.insertText', valueCode(step, context))],
  'select-text'(step) {
    if (step.value !== undefined) throw new Inexpressible('it selects a part of a text');
    return [awaited(`${locatorCode(step)}.selectText`)];
  },
  upload: (step, { parameters }) => [awaited('upload', locatorCode(step), listCode(valuesOf(step), parameters))],
  download,
  read,
};

export function actionLines(step: Step, context: Context): string[] {
  const writer = WRITERS[step.do];
  if (!writer) throw new Inexpressible(`Playwright has no counterpart of ${step.do} here`);
  if (step.dryRun) throw new Inexpressible('it is a dry run');
  return writer(step, context);
}

/** Playwright answers a dialog from a listener, which must be there before the action that raises it. */
export function dialogLines([step, ...later]: Step[], context: Context): string[] {
  if (!step) return [];
  const [answer, text] = valuesOf(step);
  if (answer !== 'accept' && answer !== 'dismiss') throw new Inexpressible('a parameter answers its dialog');
  const answering = call(`dialog.${answer}`, text === undefined ? '' : textCode(text, context.parameters));
  const listening = "page.once('dialog', (dialog) =>";
  if (later.length === 0) return [`${listening} ${answering});`];
  return block(listening, [...dialogLines(later, context), `return ${answering};`], ');');
}
