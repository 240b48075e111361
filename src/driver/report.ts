// From what was seen after an action to its outcome.

import { type Advice, adviceIn, advise, flag } from '../contracts/advice.ts';
import { hasCode, type SurefootError } from '../contracts/errors.ts';
import { listOf } from '../contracts/fact-lines.ts';
import { type Fact, factsOfKind, hasFact } from '../contracts/facts.ts';
import { unawaited } from '../contracts/unawaited.ts';
import { type Check, errorFact, LOOK_FIRST, type Outcome, outcomeOf, type Verdict } from '../contracts/verdicts.ts';
import { outerFacts, type PageEvidence } from './evidence.ts';
import { sendsOf, ungatedFacts } from './gate/facts.ts';
import { isRequestOf, type Outgoing } from './gate/outgoing.ts';
import { judge } from './judge.ts';
import { fateOf, type Request } from './network/request.ts';
import type { Page } from './page.ts';
import type { Recording, Unfinished } from './recording.ts';
import type { Step } from './step.ts';
import { ANSWER_DIALOG } from './tab.ts';
import type { Standing } from './writes/prover.ts';

/** What was seen after the input. Any of it is missing if the page stopped answering. */
export interface Aftermath {
  /** What the action itself ran into, after its first input. */
  failure?: SurefootError;
  /** What ended the watch early. */
  interruption?: SurefootError;
  unfinished?: Unfinished;
  readBack?: Check;
  seen?: PageEvidence;
  standing?: Standing;
}

const OBJECTIONS = {
  refusal: 'refused',
  altered: 'altered',
  'old-state': 'doubted',
  'look-unfinished': 'doubted',
} as const;
const DOWNLOAD_MS = 2000;
const NAME_A_VIEW = advise`Next time, name a page that shows the record with ${flag('look-at')}.`;

const NAME_A_READ = advise`If such a request only reads, the user can name its address with ${flag('reads-by-post')}.`;

const isAnswered = ({ exchange, thirdParty }: Request) => exchange.status !== undefined || thirdParty;

export async function report(step: Step, recording: Recording, aftermath: Aftermath): Promise<Outcome> {
  const { page, goals } = step;
  const { failure, unfinished, readBack, seen, standing } = aftermath;
  const hasDialog = !page.tabs.isEmpty && page.tab.dialog !== undefined;
  // A tab that goes while the page still waits for its server was more likely closed by a person.
  const closedItself = page.tabs.isEmpty && page.tabs.browser.connected && recording.requests.every(isAnswered);
  // A dialog, or a tab that closes itself, ends the watch and is a result in itself.
  const interruption = hasDialog || (closedItself && goals.length === 0) ? undefined : aftermath.interruption;

  const gated = gateFacts(step, recording);
  // A page may throw because its request was refused, which is our doing.
  const isOurDoing = (fact: Fact) => fact.kind === 'exception' && hasFact(gated, 'withheld');
  const facts = [
    ...[interruption, failure].flatMap((error) => (error ? errorFact(error) : [])),
    ...step.events,
    ...gated,
    ...outerFacts(page, recording, failure !== undefined).filter((fact) => !isOurDoing(fact)),
    ...(standing?.facts ?? []),
    ...(await keepDownloads(page)),
    ...(seen?.facts ?? []),
    ...(seen?.snapshot ? [] : recording.earlierFacts),
  ];
  const changes = seen?.changes ?? [];
  const hasNews = () => changes.length > 0 || facts.some((fact) => listOf(fact) === 'events');
  if (seen?.scrolled && !hasNews() && !readBack) facts.push({ kind: 'scrolled' });
  const verdict = verdictOf(step, recording, { ...aftermath, interruption }, hasNews(), gated);
  const withheld = factsOfKind(gated, 'withheld');
  const isReadOnly = withheld.some(({ why }) => why === 'read-only');
  const { dryRun } = step.demands;

  const notes = [...step.notes];
  if (step.waitedMs > 0) notes.unshift(`waited ${(step.waitedMs / 1000).toFixed(1)} s for the target`);
  if (verdict === 'verified' && step.wentOn && goals.length === 0 && standing?.proof !== 'stored')
    notes.push('only the text is verified');
  const wereRead = unfinished !== undefined && !unfinished.navigating && !failure;
  if (dryRun && withheld.length === 0) notes.push('it sent no write');
  const summary = `${step.summary}${dryRun ? ', as a dry run' : verdict === 'blocked' ? ', but the session is read-only' : ''}`;
  return outcomeOf(verdict, summary, {
    ...(dryRun && { dryRun, sends: sendsOf(withheld) }),
    details: failure?.advice.details ?? [],
    notes,
    checks: [...(readBack ? [readBack] : []), ...(wereRead ? goals.map((goal) => goal.check) : [])],
    facts: [...facts, ...(hasDialog ? [] : (unfinished?.all ?? []))],
    changes,
    earlier: seen?.snapshot ? [] : recording.earlier,
    ...(seen?.snapshot?.length ? { snapshot: seen.snapshot } : {}),
    wrote: hasWritten(recording, standing),
    proof: standing?.proof,
    next: hasDialog
      ? ANSWER_DIALOG
      : (adviceFor(verdict, recording, { failure, interruption, standing }) ?? (isReadOnly ? NAME_A_READ : undefined)),
  });
}

function gateFacts({ gate, review, passage }: Step, recording: Recording): Fact[] {
  const writes = recording.withheldWrites.map(({ exchange }) => exchange);
  const isOwn = ({ method, url }: Outgoing) =>
    method === 'SEND'
      ? /^(save|press|search)$/.test(recording.purpose)
      : writes.some((write) => isRequestOf(write, { method, url }));
  const sealed = recording.purpose === 'browse' ? undefined : gate.seal.terms;
  const ungated = passage
    ? ungatedFacts(recording.requests, sealed, (write) => review.permits(write), recording.url)
    : [];
  return [...gate.takeRefused(isOwn), ...ungated];
}

function verdictOf(
  { page, goals, wentOn, demands }: Step,
  recording: Recording,
  aftermath: Aftermath,
  hasNews: boolean,
  gated: Fact[],
): Verdict {
  const { failure, interruption, unfinished, readBack, seen, standing } = aftermath;
  const write = standing?.proof === 'stored' ? 'stored' : standing?.objection && OBJECTIONS[standing.objection.kind];
  const isSettled = write === 'stored' && standing?.wasInDoubt;
  const tab = page.tabs.isEmpty ? undefined : page.tab;
  const hasLeft = tab !== undefined && recording.hasLeft(page);
  // Once a page has settled on its goals or on a new document, being too slow to describe takes nothing from the verdict.
  const wasDecided = unfinished !== undefined && (goals.length > 0 || hasLeft) && hasCode(interruption, 'timeout');
  if (interruption && !wasDecided && !isSettled) return 'unknown';

  const pageChanged = hasNews || hasLeft || seen?.snapshot !== undefined;
  if (pageChanged) for (const goal of goals) goal.creditChange();
  const kept = factsOfKind(gated, 'withheld').find(({ write }) => write);
  return judge({
    dryRun: demands.dryRun,
    gate: factsOfKind(gated, 'ungated').some(({ risk }) => !risk) ? 'leaked' : kept?.why,
    goals,
    readBack: readBack?.holds,
    readBackSuffices: !wentOn,
    failed: failure !== undefined || recording.wasFenced || (hasLeft && tab.navigation.error !== undefined),
    writeFailed: recording.writes('failed').length > 0,
    writeLost: recording.writes('lost').length > 0,
    write,
    wasInDoubt: standing?.wasInDoubt,
    mustBeStored: demands.stored,
    wrote: recording.writes().length > 0,
    navigating: unfinished?.navigating ?? false,
    writing: unfinished?.writing ?? false,
    requesting: unfinished?.requesting ?? false,
    dialog: tab?.dialog !== undefined,
    anythingHappened: pageChanged || recording.answersDialog || unfinished?.requesting === true,
  });
}

/** Whether a server has accepted a write. One that it answered with a refusal does not count. */
function hasWritten(recording: Recording, standing: Standing | undefined): boolean {
  return (
    standing?.proof === 'stored' || (standing?.objection?.kind !== 'refusal' && recording.writes('done').length > 0)
  );
}

function adviceFor(
  verdict: Verdict,
  recording: Recording,
  { failure, interruption, standing }: Aftermath,
): Advice | undefined {
  const further = interruption
    ? adviceIn(interruption.advice)
    : standing?.proof === 'accepted' && !standing.objection && NAME_A_VIEW;
  if (verdict === 'unknown') return further ? advise`${LOOK_FIRST} ${further}` : LOOK_FIRST;
  if (verdict !== 'unmet') return undefined;
  if (failure) return adviceIn(failure.advice);
  const isOwnFailure = standing?.submission.writes.some((write) => fateOf(write) === 'failed');
  if (hasWritten(recording, standing) && !isOwnFailure)
    return 'The server accepted a write all the same, so a repeat would be a second one.';
  if (standing?.wasInDoubt)
    return 'The write failed, whatever the page says. A server can fail after storing, so look before you repeat it.';
  return isOwnFailure || standing?.objection?.kind === 'refusal'
    ? 'The write failed, whatever the page says.'
    : undefined;
}

/** A download that an action sets off unasked is kept in the session's folder. */
async function keepDownloads({ tabs, deadline }: Page): Promise<Fact[]> {
  const facts: Fact[] = [];
  for (const download of tabs.downloads.splice(0)) {
    const keeping = download.finished.then((whole) => (whole ? download.keep() : undefined));
    const isOver = await deadline
      .sparing(200)
      .within(DOWNLOAD_MS)
      .allows(Promise.allSettled([keeping]));
    unawaited(keeping);
    const kept = isOver ? await keeping.catch(() => undefined) : undefined;
    facts.push(
      kept
        ? { kind: 'download', fate: 'done', path: kept.path, bytes: kept.bytes }
        : { kind: 'download', fate: isOver ? 'failed' : 'open', name: download.name },
    );
  }
  return facts;
}
