// Settles a row in doubt without a lookup, by looking where the sample's record showed. It can prove that a row exists,
// but never that one is missing.
import { orNothing } from '../contracts/errors.ts';
import { parseTarget } from '../contracts/target.ts';
import { exitCodeOf } from '../contracts/verdicts.ts';
import { search } from '../driver/locator/locator.ts';
import { Claims } from '../driver/proof/claims.ts';
import { Reads } from '../driver/proof/reads.ts';
import { describe } from '../driver/reading/elements.ts';
import { isDistinctive } from '../driver/requests/matching.ts';
import type { Page } from '../driver/tab/page.ts';
import { quote, tidy } from '../text/text.ts';
import { type GivenAction, prepare } from '../tools/browser/action.ts';
import { showUrl } from '../values/urls.ts';
import type { Replayed } from './attempt.ts';
import { within } from './learning/wording.ts';
import type { LookupOutcome } from './lookup.ts';
import { type Replaying, replay } from './replay.ts';
import { setsField } from './step.ts';
import { fillIn, type Values } from './template.ts';
import { actionsOf, type Numbered, type Workflow } from './workflow.ts';
import { seenAtFor, type Yardstick } from './yardstick.ts';

const MAX_PAGES = 20;
const RECORDS = ['row', 'listitem', 'article'];

const lastWriteOf = ({ steps }: Workflow) => steps.findLast(({ sample }) => sample)?.sample;

export function canLookAgain(workflow: Workflow): boolean {
  const sample = lastWriteOf(workflow);
  return sample?.inForm === true || sample?.listed !== undefined;
}

/** The texts by which a list would show the row's record. Two rows with the same ones cannot be told apart there. */
export function listedFor(workflow: Workflow, values: Values): string[] {
  return (lastWriteOf(workflow)?.listed ?? []).map((template) => tidy(fillIn(template, values))).filter(Boolean);
}

export function lookAgain(workflow: Workflow, replaying: Replaying): Promise<LookupOutcome> {
  const sample = lastWriteOf(workflow) as Yardstick;
  const actions = actionsOf(workflow, replaying.values);
  const reading = { ...replaying, onlyReads: true };
  return sample.inForm ? inForm(actions, reading) : inList(workflow, sample, actions, reading);
}

const hasStopped = ({ taken, pause }: Replayed) => pause || taken.some(({ outcome }) => exitCodeOf(outcome) !== 0);
const notSeen = (pause?: Replayed['pause']): LookupOutcome => ({ evidence: ['a second look does not show it'], pause });

/** The record's form, freshly loaded, must hold every value of the row's. */
async function inForm(actions: Numbered[], replaying: Replaying): Promise<LookupOutcome> {
  const since = Date.now();
  const write = actions.findIndex(({ sample }) => sample);
  const before = actions.slice(0, Math.max(0, write));
  const first = before.findLastIndex(({ action }) => !setsField(action)) + 1;
  const fields = before.slice(first).map(({ action: { expect, ...action }, ...rest }) => ({ ...rest, action }));
  if (fields.length === 0) return notSeen();
  const replayed = await replay(
    [...before.slice(0, first), ...fields.map((each) => ({ ...each, compares: true }))],
    replaying,
  );
  if (hasStopped(replayed)) return notSeen(replayed.pause);
  const typed = fields.flatMap(({ action }) => (action.do === 'fill' ? (action.value ?? []) : []));
  if (!(await wereServed(typed, since, replaying))) return notSeen();
  return { found: true, evidence: ["a second look at its form shows each of the row's values"] };
}

/** The list must have one record with all the texts that the sample's had. */
async function inList(
  workflow: Workflow,
  sample: Yardstick,
  [opening]: Numbered[],
  replaying: Replaying,
): Promise<LookupOutcome> {
  const since = Date.now();
  const texts = listedFor(workflow, replaying.values);
  // The step may leave out the scheme.
  const opened = opening && prepare(opening.action, replaying.context.secrets).plan.opens;
  const url = seenAtFor(sample, replaying.values, opened ?? '');
  if (!url || !texts.some(isDistinctive)) return notSeen();
  let action: GivenAction | undefined = { do: 'open', value: url };
  for (let number = 1; action && number <= MAX_PAGES; number++) {
    const replayed = await replay([{ number, action, opensRow: false }], replaying);
    if (hasStopped(replayed)) return notSeen(replayed.pause);
    const page = (await replaying.context.page()).within(replaying.stepMs);
    if ((await hasRecord(page, texts)) && (await wereServed(texts, since, replaying))) {
      const record = texts.map((text) => quote(text, 60)).join(', ');
      return { found: true, evidence: [`a second look at ${showUrl(url, url)} shows a record with ${record}`] };
    }
    action = await toNextPage(page).catch(orNothing);
  }
  return notSeen();
}

async function hasRecord(page: Page, texts: string[]): Promise<boolean> {
  for (const role of RECORDS) {
    const matches = await search(page, parseTarget(`role=${role}${within(texts)}`)).catch(orNothing);
    if (matches?.count) return true;
  }
  return false;
}

export async function toNextPage(page: Page): Promise<GivenAction | undefined> {
  const next = (await new Claims([], []).ask(page))?.nextPage;
  const ref = next && (await describe(page, next)).ref;
  return ref ? { do: 'click', on: `@${ref}` } : undefined;
}

/**
 * Whether the server sent these texts, since a page may restore a draft from its own storage. Only words are compared,
 * because a date or an amount may come in another form.
 */
async function wereServed(texts: string[], since: number, { context, stepMs }: Replaying): Promise<boolean> {
  const [{ network }, { tab, deadline }] = [await context.session(), (await context.page()).within(stepMs)];
  const reads = new Reads(tab, network.bodies, deadline);
  const words = texts.filter((text) => isDistinctive(text) && /\p{L}/u.test(text));
  return (await Promise.all(words.map((text) => reads.brought(text, since, async () => 0)))).every(Boolean);
}
