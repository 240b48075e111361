// A chat as one HTML page. It has no script and loads nothing, so it is safe to open whatever the pages said.

import { mediaTypeOf } from '../../contracts/pictures.ts';
import type { Outcome, Verdict } from '../../contracts/verdicts.ts';
import { type Html, html } from '../../text/html.ts';
import { shorten } from '../../text/text.ts';
import { newsIn, outcomesIn } from '../../tools/reply.ts';
import {
  describeCall,
  describeCost,
  describeProof,
  describeResult,
  describeTime,
  describeTokens,
} from '../describe.ts';
import { type Event, partsFrom, type RunEnding, type RunEvent, type RunStatus } from '../events.ts';
import { STYLE } from './style.ts';

const TONES: Record<Verdict | RunStatus, string> = {
  verified: 'good',
  answered: 'plain',
  changed: 'plain',
  'no-change': 'plain',
  stopped: 'plain',
  unmet: 'bad',
  failed: 'bad',
  blocked: 'doubt',
  unknown: 'doubt',
  unverified: 'doubt',
  'needs-user': 'doubt',
};

export function tracePage(events: RunEvent[]): string {
  const runs = partsFrom('start', events);
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${shorten(runs[0]?.[0].task ?? 'Nothing ran', 80)} · Surefoot trace</title>
<style>${STYLE}</style>
<main>${runs.map(run)}</main>
</html>
`.source;
}

const badge = (word: Verdict | RunStatus) => html`<span class="badge ${TONES[word]}">${word}</span>`;
const list = (title: string, entries: string[], tone = '') =>
  entries.length > 0 &&
  html`<h3>${title}</h3><ul class="${tone}">${entries.map((entry) => html`<li>${entry}</li>`)}</ul>`;

function run([start, ...events]: [Event<'start'>, ...RunEvent[]]): Html {
  const end = events.find((event) => event.type === 'end');
  const title = shorten(start.task, 200);
  const time = `${new Date(start.at).toISOString().slice(0, 19).replace('T', ' ')} UTC`;
  return html`<article>
<h1>${title}</h1>
${title !== start.task && html`<details><summary>The whole task</summary><pre>${start.task}</pre></details>`}
<p class="faint">${[start.model, time, ...(end ? [describeCost(end)] : [])].join(' · ')}</p>
${end ? ending(end) : html`<section class="ending doubt"><h2>This run has not ended, or was cut off</h2></section>`}
${partsFrom('step', events).map(step)}
</article>`;
}

function ending({ status, reason, proof, doubts, evidence, answer, next }: RunEnding): Html {
  return html`<section class="ending ${TONES[status]}">
<header>${badge(status)}<h2>${reason.charAt(0).toUpperCase() + reason.slice(1)}</h2></header>
${proof && html`<p>${describeProof(proof)}</p>`}
${list('In doubt', doubts, 'problem')}${list('Evidence', evidence)}
${answer && html`<h3>The model says</h3><p class="words">${answer}</p>`}${next && html`<p>${next}</p>`}
</section>`;
}

function step([{ step: number }, ...events]: [Event<'step'>, ...RunEvent[]]): Html {
  const reply = events.find((event) => event.type === 'reply');
  const firstCall = events.findIndex((event) => event.type === 'call');
  return html`<section>
<header><h2>Step ${number}</h2>${reply && html`<span class="faint">model ${describeTime(reply.ms)} · ${describeTokens(reply.usage)}</span>`}</header>
${reply?.text && html`<p class="words">${reply.text}</p>`}
${(firstCall < 0 ? events : events.slice(0, firstCall)).map(aside)}${partsFrom('call', events).map(call)}
</section>`;
}

function call([{ call }, ...events]: [Event<'call'>, ...RunEvent[]]): Html {
  const answered = events.find((event) => event.type === 'result');
  const image = answered?.result.image ?? events.find((event) => event.type === 'picture')?.image;
  return html`<div class="call"><div>
<pre>${describeCall(call).join('\n')}</pre>
${events.map((event) => (event.type === 'result' ? result(event) : aside(event)))}
${!answered && html`<p class="problem">It never answered.</p>`}
</div>${image && html`<label class="picture"><input type="checkbox" aria-label="Enlarge"><img alt="The page afterwards" src="data:${mediaTypeOf(image)};base64,${image}"></label>`}</div>`;
}

function result({ result, text, ms }: Event<'result'>): Html {
  const outcomes = outcomesIn(result);
  const undoing = newsIn(result)?.undoing ?? [];
  return html`${problems(undoing)}${outcomes.map(outcome)}
${outcomes.length === 0 && html`<p class="${result.exit === 0 ? '' : 'problem'}">${describeResult(result)}</p>`}
<details><summary>What the model got, after ${describeTime(ms)}</summary><pre>${text}</pre></details>`;
}

function outcome({ verdict, summary, problems: found, events, checks }: Outcome): Html {
  // A field's own read-back is worth a row only when it says something.
  const rows = checks
    .filter(({ readBack, holds, expected, actual }) => !readBack || !holds || expected !== actual)
    .map(
      ({ holds, expected, actual }) =>
        html`<tr class="${holds ? 'good' : 'bad'}"><td>${holds ? '✓' : '✗'}</td><td>${expected}</td><td>${actual}</td></tr>`,
    );
  return html`<div class="outcome">${badge(verdict)} ${summary}${problems(found)}
${events.map((event) => html`<p class="faint">${event}</p>`)}
${rows.length > 0 && html`<table><tr><th>Met</th><th>Expected</th><th>Actual</th></tr>${rows}</table>`}</div>`;
}

const problems = (lines: string[]) => lines.map((line) => html`<p class="problem">${line}</p>`);

function aside(event: RunEvent): Html | false {
  if (event.type === 'notice') return html`<p class="faint">${event.message}</p>`;
  if (event.type === 'news')
    return html`${problems(event.undoing)}${event.notes.map((note) => html`<p class="faint">${note}</p>`)}`;
  return (
    event.type === 'approval' &&
    html`<p><b>${event.approved ? 'You approved:' : 'You refused:'}</b> ${event.question.join(', ')}</p>`
  );
}
