// A fault report as one HTML page. It has no script and loads nothing, so it is safe to open whatever the site said.
import { mediaTypeOf } from '../../contracts/pictures.ts';
import { Html, html } from '../../text/html.ts';
import { BASE_STYLE } from '../../text/page-style.ts';
import { plural, shorten } from '../../text/text.ts';
import { sitesOf, type Workflow } from '../workflow.ts';
import type { Judged, Trial } from './findings.ts';
import { FAULTS } from './kinds.ts';
import { DOUBTS, FINDINGS, headlineOf, resultIn, storedIn, toldIn, WHAT_WAS_DONE, writeAt } from './wording.ts';

const STYLE = new Html(`${BASE_STYLE}
h2 + table { margin-top: .5rem; }
td { padding-block: .35rem; }
td:first-child, td:nth-child(2) { white-space: nowrap; }
tr:last-child td { border: 0; }
a { color: inherit; }
header { display: flex; flex-wrap: wrap; gap: .3rem .6rem; align-items: baseline; }
.trial { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); gap: 1.2rem; }
.trial.bad, .trial.doubt { border-left: 3px solid var(--tone); }
dt { margin-top: .6rem; color: var(--faint); font-size: .85rem; }
dd, dl, figure { margin: 0; }
figure + figure { margin-top: .7rem; }
img { display: block; width: 100%; border: 1px solid var(--line); border-radius: 4px; }
details { margin-top: 1.4rem; }
summary { cursor: pointer; }
@media (max-width: 46rem) { .trial { grid-template-columns: 1fr; } td:first-child, td:nth-child(2) { white-space: normal; } }
`);

const TONES = { passed: 'good', failed: 'bad', 'in-doubt': 'doubt', broken: 'doubt', skipped: 'plain' } as const;
const BASES = {
  look: 'A fresh load of the site shows that.',
  unsent: 'No copy of the write left the browser.',
  refused: 'The server refused it.',
  answer: 'No page is known that shows the record.',
};

const inQuotes = (text: string, max = 120) => `“${shorten(text, max)}”`;
const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
const badge = (trial: Trial) => html`<span class="badge ${TONES[trial.status]}">${resultIn(trial)}</span>`;
const idOf = ({ step, fault }: Trial) => `${step}-${fault}`;

export function faultsPage(name: string, workflow: Workflow, trials: Trial[], time: Date): string {
  const judged = trials.filter((trial) => 'told' in trial);
  const fine = judged.filter(({ status }) => status === 'passed');
  const steps = [...new Set(trials.map(({ step }) => step))];
  const card = (trial: Judged) => cardOf(trial, steps.length > 1);
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${name} · Surefoot fault report</title>
<style>${STYLE}</style>
<main>
<h1>${name}: ${headlineOf(trials)}</h1>
<p class="faint">${[...sitesOf(workflow), `${time.toISOString().slice(0, 16).replace('T', ' ')} UTC`].join(' · ')}</p>
${steps.map((number) =>
  tableOf(
    writeAt(workflow, number),
    trials.filter(({ step }) => step === number),
  ),
)}
${judged.filter((trial) => !fine.includes(trial)).map(card)}
<details><summary>${plural(fine.length, 'run')} with no finding</summary>${fine.map(card)}</details>
</main>
</html>
`.source;
}

function tableOf(title: string, trials: Trial[]): Html {
  const row = (trial: Trial) => {
    const fault = sentence(FAULTS[trial.fault].title);
    return 'told' in trial
      ? html`<tr><td><a href="#${idOf(trial)}">${fault}</a><td>${badge(trial)}<td>${sentence(toldIn(trial, inQuotes))}<td>${sentence(storedIn(trial))}`
      : html`<tr><td>${fault}<td>${badge(trial)}<td colspan="2" class="faint">${sentence(trial.why)}.`;
  };
  return html`<section><h2>${sentence(title)}</h2>
<table><tr><th>Fault<th>Result<th>What the page said<th>What is stored${trials.map(row)}</table></section>`;
}

function cardOf(trial: Judged, namesStep: boolean): Html {
  const { fault, step, status, findings, doubt, stored, sent, pressedAgain, values, pictures } = trial;
  const figure = (picture: string | undefined, caption: string) =>
    picture &&
    html`<figure><img alt="${caption}" src="data:${mediaTypeOf(picture)};base64,${picture}"><figcaption class="faint">${caption}</figcaption></figure>`;
  const entry = (term: string, text: string) => text !== '' && html`<dt>${term}<dd>${text}`;
  const again = pressedAgain ? ' The control was then pressed again, as a person would.' : '';
  const copies = sent > 1 ? ` The page sent the write ${sent} times.` : '';
  return html`<section class="trial ${TONES[status]}" id="${idOf(trial)}"><div>
<header><h2>${sentence(FAULTS[fault].title)}${namesStep && `, at step ${step}`}</h2>${badge(trial)}</header>
${findings.map((finding) => html`<p><b>${FINDINGS[finding].means}</b></p>`)}${doubt && html`<p><b>${sentence(DOUBTS[doubt])}.</b></p>`}
<dl>${entry('What was done', WHAT_WAS_DONE[fault] + again + copies)}
${entry('What the page said', sentence(toldIn({ ...trial, pressedAgain: false }, inQuotes)))}
${entry('What is stored', `${sentence(storedIn(trial))}. ${BASES[stored.by]}`)}
${entry('What would mend it', findings.map((finding) => FINDINGS[finding].remedy).join(' '))}
${entry(
  'The values',
  Object.entries(values)
    .map(([name, value]) => `${name} ${inQuotes(value, 60)}`)
    .join(', '),
)}</dl>
</div><div>${figure(pictures.page, 'What the user saw')}${figure(pictures.records, 'A fresh load afterwards')}</div></section>`;
}
