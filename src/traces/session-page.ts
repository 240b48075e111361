// A session's history as one HTML page.

import { describeTime } from '../agent/describe.ts';
import { lineOf, listsOf } from '../contracts/fact-lines.ts';
import { type Fact, factsOfKind } from '../contracts/facts.ts';
import { exitCodeOf } from '../contracts/verdicts.ts';
import { type Html, html } from '../text/html.ts';
import { capped, plural, shorten } from '../text/text.ts';
import { pageAct } from '../tools/browser/act.ts';
import type { ActionEntry, CallEntry, Entry } from '../tools/history/entries.ts';
import { undoingIn } from '../tools/reply.ts';
import { badge, besidePicture, folded, outcome, problems, remarks, showMoment, tracePage } from './parts.ts';
import type { Word } from './tones.ts';

interface TracedCall {
  /** Its place in the trace. */
  number: number;
  at: number;
  actions: ActionEntry[];
  /** Missing while the call runs. */
  end?: CallEntry;
}

/** Calls in different lanes overlap, so their entries may be mixed. */
export function callsIn(entries: Entry[]): TracedCall[] {
  const calls = new Map<number, TracedCall>();
  for (const entry of entries.toSorted((a, b) => a.call - b.call)) {
    const call = calls.get(entry.call) ?? { number: calls.size + 1, at: entry.at, actions: [] };
    calls.set(entry.call, call);
    if (entry.kind === 'action') call.actions.push(entry);
    else Object.assign(call, { at: entry.at, end: entry });
  }
  return [...calls.values()];
}

export function sessionPage(calls: TracedCall[], isCut: boolean): string {
  const actions = calls.flatMap((call) => call.actions);
  const hosts = new Set(actions.flatMap(({ url }) => /^https?:\/\/([^/]+)/.exec(url)?.[1] ?? []));
  const title = hosts.size > 0 ? `A session at ${capped([...hosts], 3).join(', ')}` : 'A session';
  const start = calls[0]?.at ?? Date.now();
  const end = Math.max(start, ...calls.map(({ at, end }) => at + (end?.ms ?? 0)));
  const figures = [showMoment(start), `${plural(calls.length, 'call')} in ${describeSpan(end - start)}`];
  return tracePage(title, [
    html`<h1>${title}</h1>
<p class="faint">${figures.join(' · ')}${isCut && ' · earlier calls are no longer kept'}</p>
${overview(calls, actions)}`,
    ...calls.map((call) => section(call, start)),
  ]);
}

function describeSpan(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** What a reader looks for first: each write, and whatever did not work. */
function overview(calls: TracedCall[], actions: ActionEntry[]): Html {
  const verdicts = actions.map(({ outcome }) => outcome.verdict);
  const counts = [...new Set(verdicts)].map(
    (verdict) => html`<span>${verdicts.filter((each) => each === verdict).length} ${badge(verdict)}</span>`,
  );
  const rows = calls.flatMap(notableRows);
  return html`<section class="overview">
<header><h2>${rows.length > 0 ? 'Writes and failures' : 'No write and no failure'}</h2>${counts}</header>
${rows.length > 0 && html`<table><tr><th>Call</th><th>Verdict</th><th>What happened</th><th>Proof</th></tr>${rows}</table>`}
</section>`;
}

function notableRows({ number, actions, end }: TracedCall): Html[] {
  const row = (word: Word, told: Html, proof = '') =>
    html`<tr><td><a href="#call-${number}">${number}</a></td><td>${badge(word)}</td><td>${told}</td><td>${proof}</td></tr>`;
  const notable = actions.filter(({ outcome }) => outcome.proof || outcome.wrote || exitCodeOf(outcome) !== 0);
  const undoing = undoingIn(end?.facts);
  const hasFailed = actions.some(({ outcome }) => exitCodeOf(outcome) !== 0);
  const { verdict, summary } = end && end.exit !== 0 && !hasFailed ? endingOf(end) : {};
  return [
    ...undoing.map((fact) => row('undone', html`${lineOf(fact)}`)),
    ...writesIn(end?.facts.filter((fact) => !undoing.includes(fact))).map((line) => row('late', html`${line}`)),
    ...notable.map(({ outcome: { verdict, summary, facts, problems: found, proof } }) => {
      const writes = writesIn(facts);
      const others = found.filter((line) => !writes.includes(line));
      return row(verdict, html`${summary}${problems(others.slice(0, 1))}${remarks(capped(writes, 3))}`, proof);
    }),
    ...(verdict ? [row(verdict, html`${summary}`)] : []),
  ];
}

const writesIn = (facts: Fact[] = []) =>
  factsOfKind(facts, 'request').flatMap((request) => (request.write ? lineOf(request) : []));

/** How a call ended, in a word and a line. One that simply answered has no word. */
function endingOf({ error, judged, exit, reply, tool }: CallEntry): { verdict?: Word; summary: string } {
  if (error) return { verdict: 'error', summary: error };
  const summary = shorten(reply.split('\n')[0] as string, 200);
  return judged ?? (exit === 0 ? { summary } : { verdict: 'failed', summary: summary || tool });
}

function section({ number, at, actions, end }: TracedCall, start: number): Html {
  const times = [`at ${describeSpan(at - start)}`, end ? `took ${describeTime(end.ms)}` : 'had not ended'];
  // Actions speak for themselves, unless another tool took them.
  const isPlain = end?.tool === pageAct.id && actions.length > 0;
  const news = listsOf(end?.facts ?? []);
  return html`<section id="call-${number}">
<header><h2>Call ${number}</h2><span class="faint">${times.join(' · ')}</span></header>
${problems(news.problems)}${remarks(news.events)}${end && !isPlain && html`<pre>${end.command}</pre>`}
${actions.map((each) => action(each, actions.length > 1))}
${end && (end.error !== undefined || !isPlain) && ending(end)}
</section>`;
}

function action({ command, url, ms, outcome: told, picture }: ActionEntry, isOneOfSeveral: boolean): Html {
  const { details, notes, pending, changes } = told;
  const where = [...(isOneOfSeveral ? [describeTime(ms)] : []), url].join(' · ');
  return besidePicture(
    html`<pre>${command}</pre>
${outcome(told)}${remarks([...details, ...notes, ...pending.map((each) => `still pending: ${each}`)])}
${changes.length > 0 ? folded(`${where} · what changed`, changes.join('\n')) : remarks([where])}`,
    picture,
  );
}

function ending(end: CallEntry): Html {
  const { verdict, summary } = endingOf(end);
  const hasMore = !end.error && end.reply !== '' && end.reply !== summary;
  return html`${summary && html`<p>${verdict && badge(verdict)} ${summary}</p>`}${hasMore && folded('The reply', end.reply)}`;
}
