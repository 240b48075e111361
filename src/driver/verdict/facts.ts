// All that was seen of an action, as one list of facts, in the order in which a reply tells them.
import { listOf } from '../../contracts/fact-lines.ts';
import { type Fact, hasFact } from '../../contracts/facts.ts';
import { errorFact } from '../../contracts/verdicts.ts';
import type { WriteProof } from '../proof/prover.ts';
import { requestFacts } from '../requests/facts.ts';
import { fateOf, isMessage, isOver, type Request, wasGivenUp } from '../requests/request.ts';
import type { Recording } from '../settle/recording.ts';
import type { Page } from '../tab/page.ts';
import { dialogFact } from '../tab/tab.ts';
import { interruptionIn, type Observation, readBackIn } from './observe.ts';

interface Sources {
  /** The facts that the action's own code returned. */
  own: Fact[];
  /** What the write gate withheld, or failed to withhold. */
  gated: Fact[];
  proven: WriteProof | undefined;
}

const DOWNLOAD_MS = 2000;

export async function gatherFacts(seen: Observation, { own, gated, proven }: Sources): Promise<Fact[]> {
  const { page, recording, failure, evidence, remarks = [] } = seen;
  // A page may throw because the gate refused its request. That is not the page's error.
  const isOurDoing = (fact: Fact) => fact.kind === 'exception' && hasFact(gated, 'withheld');
  const facts = [
    ...[interruptionIn(seen), failure].flatMap((error) => (error ? errorFact(error) : [])),
    ...own,
    ...remarks,
    ...gated,
    ...outerFacts(page, recording, failure !== undefined).filter((fact) => !isOurDoing(fact)),
    ...(proven?.facts ?? []),
    ...(await keepDownloads(page)),
    ...(evidence?.facts ?? []),
    ...(evidence?.snapshot ? [] : recording.earlierFacts),
  ];
  return evidence?.scrolled && !hasNews(seen, facts) && !readBackIn(seen) ? [...facts, { kind: 'scrolled' }] : facts;
}

/** Whether the reply has anything to show. That a page's tool has answered is no change, whatever it says. */
export function hasNews({ evidence }: Observation, facts: Fact[]): boolean {
  const isNews = (fact: Fact) => listOf(fact) === 'events' && fact.kind !== 'tool-answer';
  return (evidence?.changes.length ?? 0) > 0 || facts.some(isNews);
}

/** What is known without asking the page: requests, errors, dialogs and tabs. */
function outerFacts(page: Page, recording: Recording, hasFailed: boolean): Fact[] {
  const tabs = [...new Set([recording.tab, ...(page.tabs.isEmpty ? [] : [page.tab])])];
  const { requests } = recording;
  // An `open` that fails says why in its own words.
  const isToldAlready = ({ exchange: { type, error, rule } }: Request) =>
    hasFailed && type === 'document' && error !== undefined && rule?.did !== 'fenced';
  const failures = requests
    .filter((each) => /^(failed|lost)$/.test(fateOf(each)) && (each.write || !wasGivenUp(each)) && !isToldAlready(each))
    .sort((a, b) => Number(b.write) - Number(a.write));
  // Any answer on a socket shows that the action reached the server.
  const isAnswer = (each: Request) => each.exchange.method === 'SEND' && !each.onLoad && fateOf(each) === 'done';
  const done = requests.filter((each) => (each.write && fateOf(each) === 'done') || isAnswer(each));
  const unanswered = recording.writes('open').filter((each) => isMessage(each) && isOver(each));
  const ruled = requests.filter((each) => each.exchange.rule && !done.includes(each) && !failures.includes(each));
  return [
    ...requestFacts([...done, ...failures], recording.url),
    ...requestFacts(unanswered, recording.url).map((fact): Fact => ({ ...fact, fate: 'lost', excused: true })),
    ...requestFacts(ruled, recording.url).map(
      (fact): Fact => (fact.fate === 'done' ? fact : { ...fact, excused: true }),
    ),
    ...tabs.flatMap((tab) => tab.refusedPopup ?? []),
    ...tabs
      .flatMap((tab) => tab.errors(recording.world?.session))
      .map((message): Fact => ({ kind: 'exception', message })),
    ...tabs.flatMap((tab) => [...tab.takeEvents(), ...(tab.dialog ? [dialogFact(tab.dialog)] : [])]),
    ...page.tabs.takeEvents(),
  ];
}

/** Saves any download that the action started as a side effect into the session's folder. */
async function keepDownloads({ tabs, deadline }: Page): Promise<Fact[]> {
  const facts: Fact[] = [];
  for (const download of tabs.downloads.splice(0)) {
    const isOver = await deadline.reserving(200).within(DOWNLOAD_MS).allows(download.finished);
    if (!isOver) tabs.keepLater(download);
    const kept = isOver && (await download.finished) ? await download.keep().catch(() => undefined) : undefined;
    facts.push(
      kept
        ? { kind: 'download', fate: 'done', path: kept.path, bytes: kept.bytes }
        : { kind: 'download', fate: isOver ? 'failed' : 'open', name: download.name },
    );
  }
  return facts;
}
