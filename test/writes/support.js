import { PATIENT } from '../support/cli.js';

export const NAME = 'Copper kettle';
export const EXPECT_NAME = ['--expect-text', NAME];

export const listOf = (names) => `<ul id="list">${names.map((name) => `<li>${name}</li>`).join('')}</ul>`;

/** A form whose button runs `script`, which can use `field`, `toast`, `show()` and `post()`. */
export function scriptedForm(script, rest = listOf([])) {
  return `<label>Name <input id="field"></label> <button id="save">Save</button><p id="toast" role="status"></p>${rest}
    <script>
      const show = (name = field.value) => list.append(Object.assign(document.createElement('li'), { textContent: name }));
      const post = (url = '/api/items') =>
        fetch(url, { method: 'POST', body: JSON.stringify({ name: field.value }) }).catch(() => ({}));
      save.onclick = async () => { ${script} };
    </script>`;
}

export const postedForm = ({ value = '', more = '' } = {}) =>
  `<form method="post">${more}<label>Name <input name="name" value="${value}"></label><button>Save</button></form>`;

export const nameIn = (body) => (body.startsWith('{') ? JSON.parse(body).name : new URLSearchParams(body).get('name'));

/** The reply of a command, as its `--json` has it, with the lines of its facts in `said`. */
export async function answerTo(browser, ...argv) {
  const outcome = JSON.parse((await browser.run(...argv, '--json')).stdout);
  return { ...outcome, said: [outcome.problems, outcome.events, outcome.next].flat().join('\n') };
}

/** For an action whose expectations come true, or whose write fails. Any other would wait the named time out. */
export async function save(browser, url, ...flags) {
  return saveWithin(browser, url, ...flags, ...PATIENT);
}

export async function saveWithin(browser, url, ...flags) {
  await browser.visit(url);
  await browser.run('fill', 'label=Name', NAME, ...PATIENT);
  return answerTo(browser, 'click', 'text=Save', ...flags);
}
