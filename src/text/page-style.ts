/** The style that every page of ours starts from, in light and dark. */
export const BASE_STYLE = `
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
h1 { margin: 0 0 .25rem; font-size: 1.35rem; line-height: 1.3; white-space: pre-wrap; }
h2 { margin: 0; font-size: 1rem; }
p, ul { margin: .3rem 0; }
section { margin-top: .9rem; padding: .9rem 1.1rem; background: var(--card); border: 1px solid var(--line); border-radius: 8px; }
.faint, summary, th { color: var(--faint); font-size: .85rem; font-weight: 400; }
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .doubt { --tone: var(--doubt); } .plain { --tone: var(--faint); }
.badge { padding: .05rem .5rem; border-radius: 1rem; color: var(--tone); font-size: .8rem; font-weight: 600; white-space: nowrap;
  background: color-mix(in srgb, var(--tone) 13%, transparent); }
table { width: 100%; margin: .3rem 0; border-collapse: collapse; font-size: .9rem; }
th, td { padding: .15rem .6rem .15rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { white-space: nowrap; }
`;
