// The proof that a write was stored: a fresh load of the page that showed the sample's record must show this run's.
import { isDistinctive } from '../../driver/requests/matching.ts';
import { fieldsBefore, typesText } from '../free-texts.ts';
import { isOfOneRecord } from '../routes.ts';
import { type Step, setsField } from '../step.ts';
import { fillIn, hasPlaceholder, placeholdersIn } from '../template.ts';
import type { Yardstick } from '../yardstick.ts';
import { actionLines } from './actions.ts';
import { addressCode } from './addresses.ts';
import { array, awaited, block, call, comment, expecting, Inexpressible, polling } from './code.ts';
import type { Context } from './context.ts';
import { type Assertions, assertionsOf, LOADED } from './expectations.ts';
import { FieldCode } from './field.ts';
import { holdingLines } from './holding.ts';
import { visible, withText } from './locators.ts';
import { textCode } from './texts.ts';

type Seen = NonNullable<Yardstick['seenAs']>;

const HEADING = comment('The page may only say so. A fresh load shows what the server has.');
const SAME_EACH_RUN =
  'it writes the same values in each run, so it notices a lost write only if the record starts with others';

export const mustBeStored = ({ sample, expect, lookAt }: Step): boolean =>
  sample?.proof === 'stored' || expect?.stored === true || (lookAt !== undefined && sample === undefined);

/** `step` is the one at `at`, with the write and the expectations of any dialog that it raises. */
export function storedAssertions(step: Step, at: number, context: Context): Assertions {
  const { sample, lookAt } = step;
  const form = fieldsBefore(context.steps, at);
  const fields = [...form, step].filter(
    (each) => /^(fill|select|check|uncheck)$/.test(each.do) && !each.secret && !each.if,
  );
  const seen = sample?.seenAs ?? guessSeen(step, fields, context);
  const named = lookAt ?? sample?.seenAt;
  const texts = seen.in === 'fields' ? fields.flatMap(({ value }) => value ?? []) : (seen.texts ?? []);
  const isUnique = texts.flatMap(placeholdersIn).some(({ name }) => context.unique.has(name));
  const look = (lines: string[]) => afresh(step, at, seen, lines, context);

  if (seen.in === 'fields') {
    if (!isUnique) context.warn(SAME_EACH_RUN);
    const holding = fields.flatMap((each) => holdingLines(each, new FieldCode(each, context.parameters)));
    if (sample?.seenAs) return look(holding);
    const leadUp = context.steps.slice(0, at - form.length).flatMap((each) => actionLines(each, context));
    return { before: [], after: [HEADING, ...leadUp, ...holding] };
  }

  if (texts.length === 0) {
    const { noText, noElement } = step.expect ?? {};
    const gone = assertionsOf({ noText, noElement }, context).after;
    if (gone.length === 0) throw new Inexpressible('it must be seen stored, and nothing tells what would show that');
    return look([LOADED, ...gone]);
  }

  const records = recordsCode(seen, named, context);
  const changesRecord = sample !== undefined && (sample.edits || (sample.inForm && isOfOneRecord(sample.to)));
  if (isUnique || changesRecord || !named) {
    if (!isUnique && changesRecord) context.warn(SAME_EACH_RUN);
    return look(records.map((each) => expecting(`${each}.first()`, 'toBeVisible')));
  }
  // An earlier run's record looks the same, so there must be one more than there was.
  const [earlier, counting] = [context.name('earlier'), `${records[0]}.count()`];
  const opening = `const ${earlier} = await inNewTab(page, ${addressCode(named, context.site)}, async (page) =>`;
  return {
    before: block(opening, [LOADED, `return ${counting};`], ');'),
    after: look([polling(counting, 'toBeGreaterThan', earlier)]).after,
  };
}

/** Loads the page that the step names. With none, that is the form which it edited, or the page that it led to. */
function afresh({ sample, lookAt }: Step, at: number, seen: Seen, lines: string[], context: Context): Assertions {
  const named = lookAt ?? sample?.seenAt;
  const isForm = !named && seen.in === 'fields' && sample?.edits;
  const address = named ? addressCode(named, context.site) : isForm ? context.name('form') : 'page.url()';
  const inTab = block(`await inNewTab(page, ${address}, async (page) =>`, lines, ');');
  // A write that has no answer may still be on its way, and later steps need the page as it is.
  const looking =
    sample?.status === undefined
      ? block('await expect(async () =>', inTab, ').toPass();')
      : context.steps.slice(at + 1).some((each) => each.do !== 'dialog')
        ? inTab
        : [awaited('loadAfresh', 'page', address), ...lines];
  return { before: isForm ? [`const ${address} = page.url();`] : [], after: [HEADING, ...looking] };
}

export const rowsWith = (texts: string[]): string => call('rowsWith', 'page', array(texts));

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
