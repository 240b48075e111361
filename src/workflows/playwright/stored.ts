// The proof that a write was stored: a fresh load of the page that showed the sample's record must show this run's.
import { isDistinctive } from '../../driver/requests/matching.ts';
import { type Step, setsField } from '../step.ts';
import { fillIn, hasPlaceholder, placeholdersIn } from '../template.ts';
import type { Yardstick } from '../yardstick.ts';
import { actionLines } from './actions.ts';
import { addressCode } from './addresses.ts';
import { awaited, block, comment, Inexpressible } from './code.ts';
import type { Context } from './context.ts';
import { type Assertions, assertionsOf, expecting, LOADED } from './expectations.ts';
import { holdsLines } from './fields.ts';
import { visible, withText } from './locators.ts';
import { fieldsBefore, typesText } from './parameters.ts';
import { textCode } from './texts.ts';

type Seen = NonNullable<Yardstick['seenAs']>;

const ROWS = `page.locator('tr, li, article, [role=row], [role=listitem]')`;
const HEADING = comment('The page may only say so. A fresh load shows what the server has.');

export const mustBeStored = ({ sample, expect, lookAt }: Step): boolean =>
  sample?.proof === 'stored' || expect?.stored === true || (lookAt !== undefined && sample === undefined);

/** `step` is the one at `at`, with the write and the expectations of any dialog that it raises. */
export function storedAssertions(step: Step, at: number, context: Context): Assertions {
  const { sample, lookAt } = step;
  const fields = [...fieldsBefore(context.steps, at), step].filter(
    (each) => /^(fill|select|check|uncheck)$/.test(each.do) && !each.secret && !each.if,
  );
  const seen = sample?.seenAs ?? guessSeen(step, fields, context);
  const given = lookAt ?? sample?.seenAt;
  const before: string[] = [];
  let address = given && addressCode(given, context.site);
  if (!address) {
    address = context.name('address');
    const noting = `const ${address} = page.url();`;
    if (seen.in === 'fields' && sample?.edits) before.push(noting);
    else before.length = 0;
  }
  const noted = given || before.length > 0 ? [] : [`const ${address} = page.url();`];
  const load = awaited('loadAfresh', 'page', address);
  // The steps that follow need the page as it is, and a write on a socket may still be on its way.
  const afresh = (lines: string[]) =>
    (at + 1 < context.steps.length && context.steps.slice(at + 1).some((each) => each.do !== 'dialog')) ||
    sample?.status === undefined
      ? [...noted, ...block(`await inNewTab(page, ${address}, async (page) =>`, lines, ');')]
      : [...noted, load, ...lines];
  const isUnique = (templates: string[]) =>
    templates.flatMap(placeholdersIn).some(({ name }) => context.unique.has(name));

  if (seen.in === 'fields') {
    if (!isUnique(fields.flatMap(({ value }) => value ?? []))) context.warn(SAME_EACH_RUN);
    const holding = fields.flatMap((each) => holdsLines(each, context));
    if (sample?.seenAs || lookAt) return { before, after: [HEADING, ...afresh(holding)] };
    const leadUp = context.steps.slice(0, at - fieldsBefore(context.steps, at).length);
    return { before: [], after: [HEADING, ...leadUp.flatMap((each) => actionLines(each, context)), ...holding] };
  }

  const { texts = [] } = seen;
  if (texts.length === 0) {
    const { noText, noElement } = step.expect ?? {};
    const gone = assertionsOf({ noText, noElement }, context).after;
    if (gone.length === 0) throw new Inexpressible('it must be seen stored, and nothing tells what would show that');
    return { before, after: [HEADING, ...afresh([LOADED, ...gone])] };
  }

  const records = recordsCode(seen, given, context);
  if (isUnique(texts) || sample?.edits || !given) {
    if (!isUnique(texts) && sample?.edits) context.warn(SAME_EACH_RUN);
    return { before, after: [HEADING, ...afresh(records.map((each) => expecting(`${each}.first()`, 'toBeVisible')))] };
  }
  // An earlier run's record looks the same, so there must be one more than there was.
  const [count, [record = '']] = [context.name('stored'), records];
  return {
    before: [
      `const ${count} = await inNewTab(page, ${address}, async (page) => {`,
      `  ${LOADED}`,
      `  return ${record}.count();`,
      '});',
    ],
    after: [HEADING, ...afresh([`await expect.poll(() => ${record}.count()).toBeGreaterThan(${count});`])],
  };
}

const SAME_EACH_RUN =
  'it writes the same values in each run, so it notices a lost write only if the record starts with others';

export const rowsWith = (texts: string[]): string =>
  texts.reduce((code, text) => `${code}.filter({ hasText: ${text} })`, ROWS);

/** Locators that each match only if the page shows the record. */
function recordsCode({ in: place, texts = [] }: Seen, address: string | undefined, context: Context): string[] {
  const codes = texts.map((text) => textCode(text, context.parameters));
  if (place === 'row') return [rowsWith(codes)];
  // A search may repeat what was sought in a sentence of its own.
  return codes.map((text) => visible(withText('page', text, address !== undefined && hasPlaceholder(address))));
}

/** For a workflow that was written by hand, or saved before `seenAs` was kept. */
function guessSeen({ sample, expect, lookAt }: Step, fields: Step[], { values }: Context): Seen {
  if (sample?.listed) return { in: 'row', texts: sample.listed };
  if (sample?.edits && sample.inForm && !lookAt && fields.some(setsField)) return { in: 'fields' };
  const typed = fields
    .flatMap((step) => (typesText(step) ? (step.value ?? []) : []))
    .filter((text) => isDistinctive(fillIn(text, values)));
  const expected = [expect?.text ?? []].flat() as string[];
  const keys = typed.filter((text) => expected.some((each) => each.includes(text)));
  return { in: 'text', texts: keys.length > 0 ? keys : typed.slice(0, 1) };
}
