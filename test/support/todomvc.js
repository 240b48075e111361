// TodoMVC's React example: an application that we did not write.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { ROOT } from './cli.js';

const PACKAGE = join(ROOT, 'node_modules', 'todomvc');
const TYPES = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};
// The application compiles its JSX in the page. Whatever it does, it can load nothing from another host.
const POLICY = "default-src 'self' data: 'unsafe-inline' 'unsafe-eval'";

export const startTodoMvc = () => serveFolder(join(PACKAGE, 'examples', 'react'));

/** Served from the package's root, the example also shows its side bar of links. */
export async function startTodoMvcWithSideBar() {
  const server = await serveFolder(PACKAGE);
  return { ...server, url: `${server.url}examples/react/index.html` };
}

export async function serveFolder(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const file = join(folder, pathname === '/' ? 'index.html' : pathname);
    const body = await readFile(file).catch(() => undefined);
    const headers = { 'Content-Type': TYPES[extname(file)] ?? 'text/plain', 'Content-Security-Policy': POLICY };
    response.writeHead(body ? 200 : 404, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => void server.close() };
}

/** An expression for what the application shows and has stored. */
export const READ_TODOS = `(${readTodos})()`;

function readTodos() {
  const stored = JSON.parse(localStorage.getItem('react-todos') ?? '[]');
  return {
    shown: [...document.querySelectorAll('#todo-list label')].map((label) => label.textContent),
    stored: stored.map(({ title, completed }) => (completed ? `${title} (done)` : title)),
    count: document.querySelector('#todo-count')?.innerText,
    hosts: [...new Set(performance.getEntriesByType('resource').map(({ name }) => new URL(name).hostname))],
  };
}
