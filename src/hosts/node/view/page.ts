// The live view's markup and style. Its script is src/viewer/viewer.ts.

import { createHash } from 'node:crypto';
import script from 'page-script:viewer';
import { BASE_STYLE } from '../../../text/page-style.ts';

const STYLE = `${BASE_STYLE}
body { max-width: 110rem; padding: 1rem; }
[hidden] { display: none !important; }
header, form { display: flex; flex-wrap: wrap; align-items: center; gap: .5rem 1rem; }
header h1 { margin: 0; font-size: 1.1rem; }
#status { flex: 1; color: var(--faint); }
button, input { padding: .35rem .9rem; border: 1px solid var(--line); border-radius: 6px; background: var(--card); color: inherit; font: inherit; }
button { cursor: pointer; }
#switch, #accept { border-color: transparent; background: var(--text); color: var(--card); font-weight: 600; }
main { display: grid; grid-template-columns: minmax(0, 1fr) 20rem; gap: 0 1rem; align-items: start; }
@media (width < 60rem) { main { grid-template-columns: minmax(0, 1fr); } }
#browser { position: relative; padding: 0; overflow: hidden; }
#browser.yours { outline: 2px solid var(--doubt); }
#address, form { margin: 0; padding: .45rem .8rem; border-bottom: 1px solid var(--line); }
#address { color: var(--faint); font: var(--mono); }
#question { flex: 1; white-space: pre-wrap; }
#screen { display: block; max-width: 100%; max-height: calc(100vh - 8rem); margin: auto; user-select: none; }
#keys { position: absolute; top: 0; width: 1px; height: 1px; padding: 0; border: 0; opacity: 0; }
ol { margin: 0; padding: 0; list-style: none; font-size: .9rem; }
li { padding: .5rem 0; border-bottom: 1px solid var(--line); }
li:last-child { border: 0; }
time { float: right; }
`;

export const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Surefoot live view</title>
<style>${STYLE}</style>
<header>
  <h1>Surefoot live view</h1>
  <p id="status" role="status">Connecting…</p>
  <button id="switch" hidden></button>
</header>
<main>
  <section id="browser">
    <p id="address"></p>
    <form id="dialog" hidden>
      <p id="question"></p>
      <input id="answer" aria-label="Your answer">
      <button id="accept">OK</button>
      <button id="dismiss" type="button">Cancel</button>
    </form>
    <img id="screen" alt="The session's page" draggable="false" hidden>
    <textarea id="keys" aria-label="Keys for the session's page" tabindex="-1" autocapitalize="off"></textarea>
  </section>
  <section>
    <h2>Recent verdicts</h2>
    <p id="none" class="faint">No action has run yet.</p>
    <ol id="verdicts"></ol>
  </section>
</main>
<script>${script}</script>
</html>`;

const allowing = (source: string) => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

export const HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Content-Security-Policy': `default-src 'none'; img-src data:; connect-src 'self'; frame-ancestors 'none'; script-src ${allowing(script)}; style-src ${allowing(STYLE)}`,
};
