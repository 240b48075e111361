// Pages that we did not write, each with clicks that can be repeated, and an expression that each click changes.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../test/support/cli.js';
import { serveFolder, startTodoMvc } from '../../test/support/todomvc.js';

const ADMIN_LTE = 'admin-lte@3.2.0';
const PYTHON_DOCS = process.env.PYTHON_DOCS ?? '/usr/share/doc/python3.11/html';

/** Only its files: the package depends on 160 others, of which it holds copies anyway. */
function adminLte() {
  const cwd = join(ROOT, 'bench', 'node_modules', '.cache', ADMIN_LTE);
  if (!existsSync(join(cwd, 'package'))) {
    mkdirSync(cwd, { recursive: true });
    const file = execFileSync('npm', ['pack', '--silent', ADMIN_LTE], { cwd, encoding: 'utf8' }).trim();
    execFileSync('tar', ['-xzf', file], { cwd });
  }
  return join(cwd, 'package');
}

export async function startPages() {
  if (!existsSync(join(PYTHON_DOCS, 'genindex-all.html')))
    throw new Error(
      "The large pages are Debian's python3.11-doc. Install it, or point PYTHON_DOCS at its html folder.",
    );
  const servers = await Promise.all([startTodoMvc(), serveFolder(adminLte()), serveFolder(PYTHON_DOCS)]);
  const [todos, admin, python] = servers.map(({ url }) => url);
  const pages = [
    {
      size: 'small',
      source: "`todomvc@0.1.1`'s React example, with three entries",
      url: todos,
      prepare: `localStorage['react-todos'] = JSON.stringify(['Milk', 'Tea', 'Rye'].map((title) => ({ id: title, title, completed: false })))`,
      click: 'a checkbox',
      targets: [/^[^"]*\bcheckbox\b/],
      state: "document.querySelectorAll('#todo-list .completed').length",
    },
    {
      size: 'medium',
      source: `\`${ADMIN_LTE}\`, \`pages/forms/general.html\``,
      url: `${admin}pages/forms/general.html`,
      click: 'a checkbox',
      targets: [/checkbox "Check me out"/],
      state: "document.querySelector('#exampleCheck1').checked",
    },
    {
      size: 'large',
      source: "Python 3.11's `library/stdtypes.html`",
      url: `${python}library/stdtypes.html`,
      click: 'two links within the page, in turns',
      targets: [/link "Truth Value Testing"/, /link "Comparisons"/],
      state: 'location.hash',
    },
    {
      size: 'huge',
      source: "Python 3.11's `genindex-all.html`",
      url: `${python}genindex-all.html`,
      click: 'two links within the page, in turns',
      targets: [/link ("A"|\[.*"#A")/, /link ("B"|\[.*"#B")/],
      state: 'location.hash',
    },
  ];
  return { pages, close: () => servers.map((server) => server.close()) };
}
