// A chat as one HTML page.

import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { describeCall, describeCost, describeProof, describeTime, describeTokens } from '../agent/describe.ts';
import { type Event, partsFrom, type RunEnding, type RunEvent } from '../agent/events.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { Html, html } from '../text/html.ts';
import { shorten } from '../text/text.ts';
import { errorIn, type News, newsIn, outcomesIn, undoingIn } from '../tools/reply.ts';
import { type Account, paragraphOf } from '../wording/account.ts';
import { wordAsked } from '../wording/approval.ts';
import type { Language } from '../wording/language.ts';
import { accountOf } from '../wording/outcome.ts';
import { accountOfRun, setbacksIn } from '../wording/run.ts';
import { stepOf } from '../wording/steps.ts';
import { titleOfTool } from '../wording/tools.ts';
import { TRANSCRIPT } from '../wording/transcript.ts';
import { explain } from '../wording/troubles/index.ts';
import { CHAT_WORDS } from './chat-words.ts';
import { besidePicture, folded, showMoment, tracePage } from './parts.ts';
import { COLOURS } from './tones.ts';

export function chatPage(events: RunEvent[], language: Language = 'en'): string {
  const runs = partsFrom('start', events);
  const title = runs[0]?.[0].task ?? CHAT_WORDS[language].nothingRan;
  return tracePage(
    title,
    runs.map((each) => run(each, language)),
    language,
  );
}

/** Markup in it stays text, and the page's policy lets no image load. */
const markdown = (text: string) =>
  html`<div class="words">${new Html(micromark(text, { extensions: [gfm()], htmlExtensions: [gfmHtml()] }))}</div>`;

const technical = (lines: string[], language: Language) =>
  lines.length > 0 && folded(TRANSCRIPT[language].technical, lines.join('\n'));

const badge = ({ tone, label }: Account) => html`<span class="badge ${COLOURS[tone]}">${label}</span>`;

const quoted = ({ quote }: Account) => quote && html`<p>${quote.lead}</p><blockquote>${quote.text}</blockquote>`;

function run([start, ...events]: [Event<'start'>, ...RunEvent[]], language: Language): Html {
  const words = CHAT_WORDS[language];
  const end = events.find((event) => event.type === 'end');
  const title = shorten(start.task, 200);
  return html`<article>
<h1>${title}</h1>
${title !== start.task && folded(words.wholeTask, start.task)}
<p class="faint">${start.model} · ${showMoment(start.at)}</p>
${end ? ending(end, events, language) : html`<section class="ending doubt"><h2>${words.cutOff}</h2></section>`}
${partsFrom('step', events).map((each) => step(each, language))}
</article>`;
}

function ending(end: RunEnding, events: RunEvent[], language: Language): Html {
  const words = CHAT_WORDS[language];
  const { status, reason, proof, doubts, evidence, answer, next } = end;
  const account = accountOfRun(end, events, language);
  const { failed, inDoubt } = setbacksIn(events);
  const list = (title: string, outcomes: Outcome[]) =>
    outcomes.length > 0 &&
    html`<h3>${title}</h3><ul>${outcomes.map((outcome) => html`<li>${stepOf(outcome, language)} ${badge(accountOf(outcome, language))}</li>`)}</ul>`;
  const lead = account.answerIs ? TRANSCRIPT[language].answerIs[account.answerIs] : words.modelSays;
  const lines = [
    `${status}: ${reason}`,
    proof && describeProof(proof),
    ...doubts,
    ...evidence,
    next,
    describeCost(end),
  ];
  return html`<section class="ending ${COLOURS[account.tone]}">
<header>${badge(account)}<h2>${paragraphOf(account.told, language)}</h2></header>
${quoted(account)}${account.next && html`<p><b>${account.next}</b></p>`}
${list(words.failed, failed)}${list(words.inDoubt, inDoubt)}
${answer && html`<h3 class="${account.answerIs && 'disputed'}">${lead}</h3>${markdown(answer)}`}
${technical(
  lines.filter((line) => line !== undefined),
  language,
)}
</section>`;
}

function step([{ step: number }, ...events]: [Event<'step'>, ...RunEvent[]], language: Language): Html {
  const reply = events.find((event) => event.type === 'reply');
  const firstCall = events.findIndex((event) => event.type === 'call');
  const cost = reply && [`model ${describeTime(reply.ms)} · ${describeTokens(reply.usage)}`];
  return html`<section>
<header><h2>${CHAT_WORDS[language].step(number)}</h2></header>
${reply?.text && markdown(reply.text)}
${(firstCall < 0 ? events : events.slice(0, firstCall)).map((event) => aside(event, language))}
${partsFrom('call', events).map((each, at) => call(each, at === 0 ? cost : undefined, language))}
${firstCall < 0 && technical(cost ?? [], language)}
</section>`;
}

function call([{ call }, ...events]: [Event<'call'>, ...RunEvent[]], cost: string[] | undefined, language: Language) {
  const answered = events.find((event) => event.type === 'result');
  const image = answered?.result.image ?? events.find((event) => event.type === 'picture')?.image;
  const answer = answered ? ['', `the model got, after ${describeTime(answered.ms)}:`, answered.text] : [];
  const told = html`${events.map((event) => (event.type === 'result' ? result(event, language) : aside(event, language)))}
${!answered && html`<p class="problem">${CHAT_WORDS[language].neverAnswered}</p>`}
${technical([...(cost ?? []), ...describeCall(call), ...answer], language)}`;
  return besidePicture(told, image, language);
}

function result({ call, result }: Event<'result'>, language: Language): Html {
  const outcomes = outcomesIn(result);
  const error = errorIn(result);
  return html`${undone(newsIn(result), language)}
${outcomes.map((outcome) => action(outcome, language))}
${outcomes.length === 0 && html`<p>${titleOfTool(call.tool, language) ?? call.tool}</p>`}
${error && html`<p class="problem">${explain({ code: error.code, ...error.advice }, language)[0]}</p>`}`;
}

function action(outcome: Outcome, language: Language): Html {
  const account = accountOf(outcome, language);
  return html`<div class="outcome">${badge(account)} ${stepOf(outcome, language)}
${account.told.length > 0 && html`<p>${paragraphOf(account.told, language)}</p>`}${quoted(account)}</div>`;
}

const undone = (news: News | undefined, language: Language) =>
  undoingIn(news?.facts).length > 0 && html`<p class="problem">${TRANSCRIPT[language].undone}</p>`;

function aside(event: RunEvent, language: Language): Html | false {
  const words = TRANSCRIPT[language];
  if (event.type === 'notice') return technical([event.message], language);
  if (event.type === 'news')
    return html`${undone(event, language)}${technical([...event.undoing, ...event.notes], language)}`;
  if (event.type !== 'approval') return false;
  const deed = event.asked ? wordAsked(event.asked, language)[0] : event.question.join(', ');
  return html`<p>${deed} <b>${event.approved ? words.approved : words.denied}</b></p>`;
}
