import { Html } from './html.ts';

export const STYLE = new Html(`
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #14171c);
  --card: light-dark(#fff, #1d2128);
  --line: light-dark(#dde1e7, #343a45);
  --text: light-dark(#1b2029, #e4e7ec);
  --faint: light-dark(#5a6372, #9aa3b2);
  --good: light-dark(#14713d, #62d28f);
  --bad: light-dark(#b42318, #ff8f85);
  --doubt: light-dark(#8a5a00, #f0bd5b);
  --mono: 13px/1.5 ui-monospace, "SF Mono", Menlo, Consolas, monospace;
}
* { box-sizing: border-box; }
body { max-width: 68rem; margin: 0 auto; padding: 2rem 1rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
article + article { margin-top: 3.5rem; }
h1 { margin: 0 0 .25rem; font-size: 1.35rem; line-height: 1.3; white-space: pre-wrap; }
h2 { margin: 0; font-size: 1rem; }
h3 { margin: .9rem 0 .2rem; color: var(--faint); font-size: .8rem; font-weight: 600; }
p, ul { margin: .3rem 0; }
ul { padding-left: 1.2rem; }
section { margin-top: .9rem; padding: .9rem 1.1rem; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
section > header { display: flex; flex-wrap: wrap; gap: .2rem .8rem; align-items: baseline; }
.ending { border-left: 4px solid var(--tone); }
.faint, summary, th { color: var(--faint); font-size: .85rem; font-weight: 400; }
.words { margin: .4rem 0; padding-left: .8rem; border-left: 2px solid var(--line); white-space: pre-wrap; }
.call { display: flex; flex-wrap: wrap; gap: .6rem 1.2rem; align-items: flex-start; margin-top: .6rem; }
.call > div { flex: 1 1 24rem; min-width: 0; }
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .doubt { --tone: var(--doubt); } .plain { --tone: var(--faint); }
.badge { padding: .05rem .5rem; border-radius: 1rem; color: var(--tone); font-size: .8rem; font-weight: 600; white-space: nowrap;
  background: color-mix(in srgb, var(--tone) 13%, transparent); }
.problem { color: var(--bad); }
.outcome { margin-top: .5rem; }
pre { margin: .3rem 0; padding: .5rem .7rem; max-height: 28rem; overflow: auto; background: var(--page); border-radius: 6px;
  font: var(--mono); white-space: pre-wrap; }
table { width: 100%; margin: .3rem 0; border-collapse: collapse; font-size: .9rem; }
th, td { padding: .15rem .6rem .15rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { white-space: nowrap; }
td:first-child { width: 2.2rem; color: var(--tone); }
summary { cursor: pointer; }
.picture { flex: 0 1 21rem; cursor: zoom-in; }
.picture:has(:checked) { flex-basis: 100%; cursor: zoom-out; }
.picture input { position: absolute; opacity: 0; }
.picture :focus-visible + img { outline: 2px solid Highlight; }
.picture img { display: block; width: 100%; border: 1px solid var(--line); border-radius: 6px; }
`);
