// A small site with a sign-in, for the tests of getting past one. The server's `notes` are the truth.
import { redirect, serve } from './server.js';

export const PASSWORD = 'Plum Tree 47!';

const SIGN_IN = `<title>Sign in</title><h1>Sign in</h1><form method="post" action="/sign-in">
  <p><label>User <input name="user"></label><p><label>Password <input name="password" type="password"></label>
  <p><button>Sign in</button></form>`;

const pageOf = (notes) => `<title>Notes</title><h1>Notes</h1>
  <form onsubmit="event.preventDefault(); fetch('/notes', { method: 'POST', body: new URLSearchParams(new FormData(this)) }).then(() => location.reload())">
    <label>Note <input name="note"></label><button>Save</button>
  </form>
  <ul>${notes.map((note) => `<li>${note}</li>`).join('')}</ul>
  <button onclick="fetch('/notes', { method: 'DELETE' }).then(() => location.reload())">Delete all</button>
  <a href="/help" target="_blank">Help</a> <a href="/export">Export</a>`;

/** With `holdsAnswers`, a note is stored and its request never answered. */
export async function serveNotebook() {
  const notebook = { notes: [], signIns: [], holdsAnswers: false };
  const server = await serve(({ method, path, body, request, response }) => {
    const form = Object.fromEntries(new URLSearchParams(body));
    if (path === '/sign-in') {
      if (method === 'POST') notebook.signIns.push(form);
      if (form.password !== PASSWORD) return SIGN_IN;
      return redirect(response.setHeader('Set-Cookie', `user=${encodeURIComponent(form.user)}; HttpOnly`), '/notes');
    }
    if (!request.headers.cookie?.includes('user=')) return redirect(response, '/sign-in');
    if (path === '/help') return '<title>Help</title><h1>How to take notes</h1>';
    if (path === '/export')
      return response.setHeader('Content-Disposition', 'attachment; filename=notes.txt').end(notebook.notes.join('\n'));
    if (method === 'GET') return pageOf(notebook.notes);
    notebook.notes = method === 'DELETE' ? [] : [...notebook.notes, form.note];
    return notebook.holdsAnswers ? undefined : {};
  });
  return Object.assign(notebook, server);
}
