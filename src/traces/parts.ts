// What the trace of a chat and the trace of a session are both made of.

import { mediaTypeOf } from '../contracts/pictures.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { type Html, html } from '../text/html.ts';
import { shorten } from '../text/text.ts';
import { paragraphOf } from '../wording/account.ts';
import type { Language } from '../wording/language.ts';
import { accountOf } from '../wording/outcome.ts';
import { TRANSCRIPT } from '../wording/transcript.ts';
import { STYLE } from './style.ts';
import { TONES, type Word } from './tones.ts';

/** It has no script and loads nothing, so it is safe to open whatever the pages said. */
export function tracePage(title: string, content: Html[], language: Language = 'en'): string {
  return html`<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${shorten(title, 80)} · Surefoot</title>
<style>${STYLE}</style>
<main>${content}</main>
</html>
`.source;
}

export const showMoment = (at: number) => `${new Date(at).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

export const badge = (word: Word) => html`<span class="badge ${TONES[word]}">${word}</span>`;
export const problems = (lines: string[]) => lines.map((line) => html`<p class="problem">${line}</p>`);
export const remarks = (lines: string[]) => lines.map((line) => html`<p class="faint">${line}</p>`);
export const folded = (title: string, text: string) =>
  html`<details><summary>${title}</summary><pre>${text}</pre></details>`;

/** `image` is the page afterwards, in base64. A click enlarges it. */
export function besidePicture(told: Html, image: string | undefined, language: Language = 'en'): Html {
  const { enlarge, picture } = TRANSCRIPT[language];
  return html`<div class="call"><div>
${told}
</div>${image && html`<label class="picture"><input type="checkbox" aria-label="${enlarge}"><img alt="${picture}" src="data:${mediaTypeOf(image)};base64,${image}"></label>`}</div>`;
}

export function outcome(given: Outcome): Html {
  const { verdict, summary, problems: found, events, checks, proof } = given;
  const plainly = proof && paragraphOf(accountOf(given, 'en').told, 'en');
  // A field's own read-back is worth a row only when it says something.
  const rows = checks
    .filter(({ readBack, holds, expected, actual }) => !readBack || !holds || expected !== actual)
    .map(
      ({ holds, expected, actual }) =>
        html`<tr class="${holds ? 'good' : 'bad'}"><td>${holds ? '✓' : '✗'}</td><td>${expected}</td><td>${actual}</td></tr>`,
    );
  return html`<div class="outcome">${badge(verdict)} ${summary}${plainly && html`<p>${plainly}</p>`}${problems(found)}
${remarks(events)}
${rows.length > 0 && html`<table><tr><th>Met</th><th>Expected</th><th>Actual</th></tr>${rows}</table>`}</div>`;
}
