// A batch as one HTML page. It has no script and loads nothing, so it is safe to open whatever the cells say.
import { type Html, html } from '../../text/html.ts';
import { plural } from '../../text/text.ts';
import type { Reported, RowStatus } from '../../workflows/rows.ts';
import { withReadColumns } from './read.ts';
import { lookupOf, type Report } from './report.ts';
import { STATUSES, tallyOf } from './statuses.ts';
import { STYLE } from './style.ts';

/** The browser lays out only the blocks that are in view. */
const ROWS_PER_BLOCK = 100;

const figure = (count: number) => count.toLocaleString('en');
const timeOf = (iso: string) => iso.replace(/T(\d\d:\d\d:\d\d)(\.\d+)?Z$/, ' $1 UTC');
const badge = (status: RowStatus) => html`<span class="badge ${STATUSES[status].tone}">${status}</span>`;
const shellWord = (word: string) => (/^[\p{L}\d_./:@+-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** It counts as written, and yet the lookup did not find it. */
const isMissing = ({ status, onSite }: Reported) => onSite === false && STATUSES[status].tone === 'good';
const needsAttention = (row: Reported) => ['bad', 'doubt'].includes(STATUSES[row.status].tone) || isMissing(row);

export function reportHtml(report: Report): string {
  const { workflow, file, site, time, rows } = report;
  const counts = tallyOf(rows);
  const attention = rows.filter(needsAttention).length;
  const filter = (id: string, label: string, count: number) =>
    html`<input type="radio" name="show" id="${id}"${id === 'all' && html` checked`}><label for="${id}">${label} <b>${figure(count)}</b></label>`;
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${workflow} · Surefoot report</title>
<style>${STYLE}</style>
<h1>${workflow}: ${headline(rows, attention)}</h1>
<p class="faint">${[file, site, timeOf(time)].filter(Boolean).join(' · ')}</p>
${rows.length > 0 && summary(report, counts)}
<main>
${filter('all', 'All', rows.length)}${attention > 0 && filter('attention', 'Need attention', attention)}${counts.map(({ status, count }) => filter(status, status, count))}
${table(withReadColumns(report))}
</main>
</html>
`.source;
}

function headline(rows: Reported[], attention: number): string {
  const written = rows.filter((row) => STATUSES[row.status].tone === 'good' && !isMissing(row)).length;
  const progress = `${figure(written)} of ${figure(rows.length)} ${rows.length === 1 ? 'row' : 'rows'} done`;
  return attention > 0 ? `${progress}, ${figure(attention)} ${attention === 1 ? 'needs' : 'need'} attention` : progress;
}

function summary({ workflow, file, rows, withoutCommands }: Report, counts: ReturnType<typeof tallyOf>): Html {
  const missing = rows.filter(isMissing).length;
  const entries = counts.map(({ status, count }) => {
    const { means, remedy } = STATUSES[status];
    const advice =
      !withoutCommands &&
      remedy &&
      html` ${remedy[0]} <code>surefoot batch ${remedy[1](shellWord(workflow), shellWord(file))}</code>`;
    return html`<dt><b>${figure(count)}</b> ${badge(status)}</dt><dd>${means}${advice}</dd>`;
  });
  return html`<section>
<div class="bar">${counts.map(({ status, count }) => html`<i class="${STATUSES[status].tone}" style="flex:${count}"></i>`)}</div>
<dl>${entries}</dl>
${missing > 0 && html`<p class="missing">The lookup did not find ${plural(missing, 'row')} that went through. Check the site.</p>`}
</section>`;
}

function table({ header, rows }: Report): Html {
  // Columns have their widths before any row is laid out, so every block lines up.
  const sample = rows.slice(0, 1000);
  const widthOf = (name: string, at: number) =>
    Math.min(32, Math.max(4, Math.min(16, name.length), ...sample.map(({ row }) => row.cells[at]?.length ?? 0))) + 3;
  const widths = [8, 13, ...header.map(widthOf)];
  const tracks = `--columns:${widths.map((width) => `${width}ch`).join(' ')};--width:${widths.reduce((a, b) => a + b)}ch`;
  const names = ['Line', 'Status', ...header];
  const blocks = Array.from({ length: Math.ceil(rows.length / ROWS_PER_BLOCK) }, (_, block) =>
    rows.slice(block * ROWS_PER_BLOCK, (block + 1) * ROWS_PER_BLOCK),
  );
  return html`<table style="${tracks}">
<thead><tr>${names.map((name) => html`<th scope="col">${name}`)}
${blocks.map((block) => html`<tbody class="${[...new Set(block.flatMap(marksOf))].join(' ')}">${block.map((row) => tableRow(row, header))}`)}</table>`;
}

/** The filters that show a row. */
const marksOf = (row: Reported) => (needsAttention(row) ? [row.status, 'attention'] : [row.status]);

/** The evidence goes under the cells, where no number of columns pushes it out of view. */
function tableRow(reported: Reported, header: string[]): Html {
  const { row, status, evidence, time } = reported;
  const cells = header.map((_, at) => html`<td>${row.cells[at]}`);
  const when = time && html` title="${timeOf(time)}"`;
  const lookup = lookupOf(reported);
  const facts = [
    ...evidence,
    ...(lookup ? [html`<span${isMissing(reported) && html` class="missing"`}>lookup: ${lookup}</span>`] : []),
  ];
  const proof = facts.length > 0 && html`<td class="evidence">${facts.map((fact, at) => [at > 0 && ' · ', fact])}`;
  return html`<tr class="${marksOf(reported).join(' ')}"><td>${row.line}<td${when}>${badge(status)}${cells}${proof}</tr>\n`;
}
