import { Html } from '../text/html.ts';
import { BASE_STYLE } from '../text/page-style.ts';

export const STYLE = new Html(`${BASE_STYLE}
article + article { margin-top: 3.5rem; }
h3 { margin: .9rem 0 .2rem; color: var(--faint); font-size: .8rem; font-weight: 600; }
ul { padding-left: 1.2rem; }
section > header { display: flex; flex-wrap: wrap; gap: .2rem .8rem; align-items: baseline; }
.ending { border-left: 4px solid var(--tone); }
.ending h2 { flex: 1 1 14rem; }
.words, blockquote { margin: .4rem 0; padding-left: .8rem; border-left: 2px solid var(--line); }
.words h1 { font-size: 1rem; }
.words td:first-child { width: auto; color: inherit; }
h3.disputed { color: var(--tone); }
.call { display: flex; flex-wrap: wrap; gap: .6rem 1.2rem; align-items: flex-start; margin-top: .6rem; }
.call > div { flex: 1 1 24rem; min-width: 0; }
.problem { color: var(--bad); }
.outcome { margin-top: .5rem; }
pre { margin: .3rem 0; padding: .5rem .7rem; max-height: 28rem; overflow: auto; background: var(--page); border-radius: 6px;
  font: var(--mono); white-space: pre-wrap; }
td:first-child { width: 2.8rem; color: var(--tone); }
.overview h2 { flex: 1 1 12rem; }
.overview td { padding-block: .4rem; }
.overview td:last-child { white-space: nowrap; }
.overview p { margin: 0; }
a { color: inherit; }
:target { outline: 2px solid Highlight; }
summary { margin-top: .3rem; cursor: pointer; }
.picture { flex: 0 1 21rem; cursor: zoom-in; }
.picture:has(:checked) { flex-basis: 100%; cursor: zoom-out; }
.picture input { position: absolute; opacity: 0; }
.picture :focus-visible + img { outline: 2px solid Highlight; }
.picture img { display: block; width: 100%; border: 1px solid var(--line); border-radius: 6px; }
`);
