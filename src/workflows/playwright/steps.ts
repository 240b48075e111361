// A workflow's steps as the body of a test: each action, the wait for its write, and its assertions.
import { plain } from '../../text/text.ts';
import { actionOf, type Step, setsField, takesValue } from '../step.ts';
import { actionLines, dialogLines } from './actions.ts';
import { requestTestCodes, routeCode } from './addresses.ts';
import { block, call, comment, expecting, Inexpressible, indented, paragraphs, stringLiteral } from './code.ts';
import type { Context } from './context.ts';
import { type Assertions, assertionsOf } from './expectations.ts';
import { locatorCode } from './locators.ts';
import { mustBeStored, storedAssertions } from './stored.ts';
import { conditionCode } from './texts.ts';

/** A test that ends at one step, and puts lines of the caller's around its bare action. */
export interface Around {
  /** The step's place in the workflow, from 1. */
  step: number;
  before: string[];
  after: string[];
}

export interface Body {
  lines: string[];
  /** The steps that have a failing line in their place, each with the reason. */
  gaps: string[];
  warnings: string[];
}

/** A step, with the dialogs that it raises. */
interface Turn {
  at: number;
  step: Step;
  dialogs: Step[];
}

function turnsOf(steps: Step[]): Turn[] {
  const turns: Turn[] = [];
  for (const [at, step] of steps.entries()) {
    if (step.do === 'dialog') turns.at(-1)?.dialogs.push(step);
    else turns.push({ at, step, dialogs: [] });
  }
  return turns;
}

export function bodyOf(whole: Omit<Context, 'warn'>, around?: Around): Body {
  const [gaps, warnings]: [string[], string[]] = [[], []];
  const turns = turnsOf(whole.steps).filter(({ at }) => !around || at < around.step);
  const groups: string[][] = [[]];
  for (const turn of turns) {
    const context = { ...whole, warn: (text: string) => void warnings.push(`step ${turn.at + 1}: ${text}`) };
    let lines: string[];
    try {
      lines = around && turn === turns.at(-1) ? aroundLines(turn, around, context) : turnLines(turn, context);
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      const gap = `step ${turn.at + 1} (${turn.step.do}) cannot be exported: ${error.message}`;
      gaps.push(gap);
      lines = [
        comment(`FIXME: write this step by hand: ${plain(JSON.stringify(turn.step), 600)}`),
        `throw ${call('new Error', stringLiteral(gap))};`,
      ];
    }
    if (lines.length > 2) groups.push(lines, []);
    else groups.at(-1)?.push(...lines);
  }
  return { lines: paragraphs(groups), gaps, warnings };
}

function aroundLines({ step, dialogs }: Turn, { before, after }: Around, context: Context): string[] {
  return [...before, ...dialogLines(dialogs, context), ...actionLines(step, context), ...after];
}

function turnLines({ at, step, dialogs }: Turn, context: Context): string[] {
  const all = [step, ...dialogs];
  const sample = all.findLast((each) => each.sample)?.sample;
  const lookAt = all.findLast((each) => each.lookAt)?.lookAt;
  const expect = Object.assign({}, ...all.map((each) => each.expect));
  const whole = { ...step, sample, lookAt, expect };
  const onPage = all.map((each) => assertionsOf(each.expect, context));
  const stored = mustBeStored(whole) ? storedAssertions(whole, at, context) : NONE;
  if (sample && stored === NONE)
    context.warn("its sample was not seen stored, so the test takes the site's word for it");
  if (/>> nth=/.test(step.locator ?? '') && !/nth=/.test(step.on ?? ''))
    context.warn('its element is found only by its position');
  const write = writeAssertions(whole, context);
  const checks = [...write.after, ...onPage.flatMap(({ after }) => after)];
  const lines = [
    ...[stored, ...onPage, write].flatMap(({ before }) => before),
    ...dialogLines(dialogs, context),
    ...actionLines(step, context),
    ...(checks.length > 0 || stored !== NONE ? checks : uncheckedLines(at + dialogs.length, step, context)),
    ...(stored.after.length > 0 ? ['', ...stored.after] : []),
  ];
  if (step.if !== undefined) return block(`if (${conditionCode(step.if, context.parameters)})`, lines);
  const isLeftOut = !actionOf(step, { ...standIns(context), ...context.values }, context.parameters);
  return isLeftOut ? [comment(`Step ${at + 1} is left out, since its value is empty.`)] : lines;
}

const NONE: Assertions = { before: [], after: [] };

/** For the parameters whose values come from the environment. */
const standIns = ({ parameters }: Context) =>
  Object.fromEntries(Object.entries(parameters).map(([name, { type }]) => [name, type === 'list' ? '["x"]' : '/x']));

/** The write must be sent, and be answered and lead on as the sample's did. A message on a socket has no answer. */
function writeAssertions({ sample }: Step, { name }: Context): Assertions {
  if (sample?.status === undefined) return NONE;
  const write = name('write');
  const [method, path] = requestTestCodes(sample, 'response.request()');
  return {
    before: [
      `const ${write} = page.waitForResponse(`,
      ...indented(['(response) =>', ...indented([`${method} &&`, `${path},`])]),
      ');',
    ],
    after: [
      `expect((await ${write}).status()).toBe(${sample.status});`,
      expecting('page', 'toHaveURL', routeCode(sample.ledTo)),
    ],
  };
}

/** For a step that expects nothing, where no later one on the same page would notice that it failed. */
function uncheckedLines(at: number, step: Step, { steps, warn }: Context): string[] {
  const next = steps[at + 1];
  if ((next && next.do !== 'open') || setsField(step) || takesValue(step) || step.do === 'open') return [];
  const since = steps.slice(0, at + 1).findLastIndex((each) => each.do === 'open');
  const password = steps.slice(since, at + 1).findLast((each) => each.secret !== undefined);
  if (password) return [expecting(locatorCode(password), 'toBeHidden')];
  warn('it expects nothing, so the test does not check what it does');
  return [];
}
