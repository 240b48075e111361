// A chat as one HTML page.

import {
  describeCall,
  describeCost,
  describeProof,
  describeResult,
  describeTime,
  describeTokens,
} from '../agent/describe.ts';
import { type Event, partsFrom, type RunEnding, type RunEvent } from '../agent/events.ts';
import { type Html, html } from '../text/html.ts';
import { shorten } from '../text/text.ts';
import { newsIn, outcomesIn } from '../tools/reply.ts';
import { badge, besidePicture, folded, outcome, problems, remarks, showMoment, tracePage } from './parts.ts';
import { TONES } from './tones.ts';

export function chatPage(events: RunEvent[]): string {
  const runs = partsFrom('start', events);
  return tracePage(runs[0]?.[0].task ?? 'Nothing ran', runs.map(run));
}

const list = (title: string, entries: string[], tone = '') =>
  entries.length > 0 &&
  html`<h3>${title}</h3><ul class="${tone}">${entries.map((entry) => html`<li>${entry}</li>`)}</ul>`;

function run([start, ...events]: [Event<'start'>, ...RunEvent[]]): Html {
  const end = events.find((event) => event.type === 'end');
  const title = shorten(start.task, 200);
  return html`<article>
<h1>${title}</h1>
${title !== start.task && folded('The whole task', start.task)}
<p class="faint">${[start.model, showMoment(start.at), ...(end ? [describeCost(end)] : [])].join(' · ')}</p>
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
  const told = html`<pre>${describeCall(call).join('\n')}</pre>
${events.map((event) => (event.type === 'result' ? result(event) : aside(event)))}
${!answered && html`<p class="problem">It never answered.</p>`}`;
  return besidePicture(told, image);
}

function result({ result, text, ms }: Event<'result'>): Html {
  const outcomes = outcomesIn(result);
  const undoing = newsIn(result)?.undoing ?? [];
  return html`${problems(undoing)}${outcomes.map(outcome)}
${outcomes.length === 0 && html`<p class="${result.exit === 0 ? '' : 'problem'}">${describeResult(result)}</p>`}
${folded(`What the model got, after ${describeTime(ms)}`, text)}`;
}

function aside(event: RunEvent): Html | false {
  if (event.type === 'notice') return html`<p class="faint">${event.message}</p>`;
  if (event.type === 'news') return html`${problems(event.undoing)}${remarks(event.notes)}`;
  return (
    event.type === 'approval' &&
    html`<p><b>${event.approved ? 'You approved:' : 'You refused:'}</b> ${event.question.join(', ')}</p>`
  );
}
