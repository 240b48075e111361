import { Html } from '../../text/html.ts';
import { BASE_STYLE } from '../../text/page-style.ts';
import { LABELS } from './statuses.ts';

const FILTERS = ['attention', ...Object.keys(LABELS)].map(
  (name) => `#${name}:checked ~ table tbody:not(.${name}), #${name}:checked ~ table tbody tr:not(.${name})`,
);

export const STYLE = new Html(`${BASE_STYLE}
body { max-width: none; padding: 2rem 1.5rem; }
.bar { display: flex; gap: 2px; height: .5rem; margin: .3rem 0 .9rem; }
.bar i { min-width: 4px; border-radius: 2px; background: var(--tone); }
.bar .plain { background: var(--line); }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .35rem 1rem; margin: 0; align-items: baseline; }
dt b { display: inline-block; min-width: 3.4rem; margin-right: .3rem; text-align: right; }
dd { margin: 0; }
dt b, td:first-child { font-variant-numeric: tabular-nums; }
code { display: inline-block; padding: 0 .35rem; border: 1px solid var(--line); border-radius: 4px; background: var(--page);
  font: var(--mono); user-select: all; }
.missing { color: var(--bad); font-weight: 600; }
p.missing { margin-top: .7rem; }
main { margin-top: 1.4rem; }
input { position: absolute; opacity: 0; }
label { display: inline-block; margin: 0 .4rem .4rem 0; padding: .15rem .75rem; border: 1px solid var(--line); border-radius: 1rem;
  background: var(--card); font-size: .85rem; cursor: pointer; }
:checked + label { border-color: var(--text); background: var(--text); color: var(--card); }
:focus-visible + label { outline: 2px solid Highlight; outline-offset: 2px; }
table, thead, tbody { display: block; }
table { min-width: var(--width); border: 1px solid var(--line); background: var(--card); }
thead { position: sticky; top: 0; z-index: 1; background: var(--card); }
tbody:not(:last-child) { content-visibility: auto; contain-intrinsic-block-size: auto 300rem; }
:is(#attention, #in-doubt, #refused, #failed):checked ~ table tbody { content-visibility: visible; }
tr { display: grid; grid-template-columns: var(--columns) 1fr; padding: .3rem 0; border-bottom: 1px solid var(--line); }
th, td { padding: 0 0 0 .7rem; border: 0; white-space: pre-wrap; }
th { font-weight: 600; }
td:first-child, .evidence { color: var(--faint); }
.evidence { grid-column: 3 / -1; max-width: max(20rem, 100vw - 18rem); font-size: .8rem; }
:is(.failed, .refused) > .evidence { color: var(--bad); }
.in-doubt > .evidence { color: var(--doubt); }
details, summary { color: var(--faint); font-size: inherit; }
summary { cursor: pointer; }
${FILTERS.join(',\n')} { display: none; }
@media (max-width: 40rem) { dl { grid-template-columns: 1fr; } dt b { min-width: 0; } }
`);
