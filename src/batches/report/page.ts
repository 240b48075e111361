// A batch as one HTML page. It has no script and loads nothing, so it is safe to open whatever the cells say.
import { type Html, html } from '../../text/html.ts';
import type { Language } from '../../wording/language.ts';
import type { Reported } from '../../workflows/rows.ts';
import { LABEL_WORDS } from '../words/labels.ts';
import { tellRow } from '../words/reasons.ts';
import { REPORT_WORDS } from '../words/report.ts';
import { withReadColumns } from './read.ts';
import type { Report } from './report.ts';
import { LABELS, labelOf, type RowLabel, tallyOf } from './statuses.ts';
import { STYLE } from './style.ts';

/** The browser lays out only the blocks that are in view. */
const ROWS_PER_BLOCK = 100;

const timeOf = (iso: string) => iso.replace(/T(\d\d:\d\d:\d\d)(\.\d+)?Z$/, ' $1 UTC');
const badge = (label: RowLabel, language: Language) =>
  html`<span class="badge ${LABELS[label].tone}">${LABEL_WORDS[language][label].name}</span>`;
const toneOf = (row: Reported) => LABELS[labelOf(row)].tone;
const shellWord = (word: string) => (/^[\p{L}\d_./:@+-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** It counts as written, and yet the lookup did not find it. */
const isMissing = (row: Reported) => row.onSite === false && toneOf(row) === 'good';
const needsAttention = (row: Reported) => ['bad', 'doubt'].includes(toneOf(row)) || isMissing(row);

export function reportHtml(report: Report): string {
  const { workflow, file, site, time, rows, language = 'en' } = report;
  const words = REPORT_WORDS[language];
  const counts = tallyOf(rows);
  const attention = rows.filter(needsAttention).length;
  const filter = (id: string, label: string, count: number) =>
    html`<input type="radio" name="show" id="${id}"${id === 'all' && html` checked`}><label for="${id}">${label} <b>${words.figure(count)}</b></label>`;
  return html`<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${workflow} · ${words.title}</title>
<style>${STYLE}</style>
<h1>${headline(report, attention, language)}</h1>
<p class="faint">${[file, site, timeOf(time)].filter(Boolean).join(' · ')}</p>
${rows.length > 0 && summary(report, counts, language)}
<main>
${filter('all', words.all, rows.length)}${attention > 0 && filter('attention', words.attention, attention)}${counts.map(({ label, count }) => filter(label, LABEL_WORDS[language][label].name, count))}
${table(withReadColumns(report), language)}
</main>
</html>
`.source;
}

function headline({ workflow, rows }: Report, attention: number, language: Language): string {
  const words = REPORT_WORDS[language];
  const written = rows.filter((row) => toneOf(row) === 'good' && !isMissing(row)).length;
  return words.done(workflow, written, rows.length) + (attention > 0 ? words.needing(attention) : '');
}

function summary(
  { workflow, file, rows, withoutCommands }: Report,
  counts: ReturnType<typeof tallyOf>,
  language: Language,
): Html {
  const words = REPORT_WORDS[language];
  const missing = rows.filter(isMissing).length;
  const entries = counts.map(({ label, count }) => {
    const { means, next } = LABEL_WORDS[language][label];
    const { remedy } = LABELS[label];
    const advice =
      remedy && !withoutCommands
        ? html`${remedy[0]} <code>surefoot batch ${remedy[1](shellWord(workflow), shellWord(file))}</code>`
        : next;
    return html`<dt><b>${words.figure(count)}</b> ${badge(label, language)}</dt><dd>${means} ${advice}</dd>`;
  });
  return html`<section>
<div class="bar">${counts.map(({ label, count }) => html`<i class="${LABELS[label].tone}" style="flex:${count}"></i>`)}</div>
<dl>${entries}</dl>
${missing > 0 && html`<p class="missing">${words.missing(missing)}</p>`}
</section>`;
}

function table({ header, rows }: Report, language: Language): Html {
  // Columns have their widths before any row is laid out, so every block lines up.
  const sample = rows.slice(0, 1000);
  const widthOf = (name: string, at: number) =>
    Math.min(32, Math.max(4, Math.min(16, name.length), ...sample.map(({ row }) => row.cells[at]?.length ?? 0))) + 3;
  const widths = [8, 17, ...header.map(widthOf)];
  const tracks = `--columns:${widths.map((width) => `${width}ch`).join(' ')};--width:${widths.reduce((a, b) => a + b)}ch`;
  const names = [REPORT_WORDS[language].line, REPORT_WORDS[language].status, ...header];
  const blocks = Array.from({ length: Math.ceil(rows.length / ROWS_PER_BLOCK) }, (_, block) =>
    rows.slice(block * ROWS_PER_BLOCK, (block + 1) * ROWS_PER_BLOCK),
  );
  return html`<table style="${tracks}">
<thead><tr>${names.map((name) => html`<th scope="col">${name}`)}
${blocks.map((block) => html`<tbody class="${[...new Set(block.flatMap(marksOf))].join(' ')}">${block.map((row) => tableRow(row, header, language))}`)}</table>`;
}

/** The filters that show a row. */
const marksOf = (row: Reported) => (needsAttention(row) ? [labelOf(row), 'attention'] : [labelOf(row)]);

/** The reason goes under the cells, where no number of columns pushes it out of view. */
function tableRow(reported: Reported, header: string[], language: Language): Html {
  const words = REPORT_WORDS[language];
  const { row, evidence, edits = [], onSite, time } = reported;
  const cells = header.map((_, at) => html`<td>${row.cells[at]}`);
  const when = time && html` title="${timeOf(time)}"`;
  const { why, next } = tellRow(reported, language);
  const facts = [
    why,
    onSite !== undefined &&
      html`<span${isMissing(reported) && html` class="missing"`}>${onSite ? words.onSite : words.notOnSite}</span>`,
    edits.length > 0 && words.edited(edits),
    why && next,
    evidence.length > 0 &&
      html`<details><summary>${words.technical}</summary><span lang="en">${evidence.join(' · ')}</span></details>`,
  ].filter(Boolean);
  const proof = facts.length > 0 && html`<td class="evidence">${facts.map((fact, at) => [at > 0 && ' ', fact])}`;
  return html`<tr class="${marksOf(reported).join(' ')}"><td>${row.line}<td${when}>${badge(labelOf(reported), language)}${cells}${proof}</tr>\n`;
}
