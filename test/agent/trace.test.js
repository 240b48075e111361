import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { everythingIn } from '../guardrails/support.js';
import { useProcesses } from './process.js';
import { act, call, click, fill, open } from './support.js';

const it = useProcesses();

test('a trace shows each step, loads nothing, fits a phone, keeps markup as text, and has no password', async () => {
  expect(await it.cli.run('trace')).toMatchObject({ exit: 2, stderr: expect.stringContaining('no chat yet') });

  const markup = (name) => `</title></pre><marquee>${name}</marquee><img src=/lab/${name}>`;
  const escaped = markup('page').replaceAll('<', '&lt;');
  const page = it.site.page(`<title>${escaped}</title><p id="out"></p><input id="p" type="password">
    <button onclick="fetch('/lab/keep?status=500', { method: 'POST' })">${escaped}</button>`);
  const flags = it.saying(
    { text: markup('reply'), ...act(open(page), fill('#p', 'Plum-47')) },
    call(markup('tool')),
    act(click('button', { text: `${markup('expected')}${'x'.repeat(150)}` })),
    { text: markup('answer') },
  );
  const run = await it.cli.run('run', `${markup('task')} with Plum-47`, ...flags);
  const { path } = JSON.parse((await it.cli.must('trace', '--json')).stdout);
  const chats = everythingIn(join(it.cli.env.SUREFOOT_HOME, 'chats'));
  expect(chats).toContain('with ‹password›');
  expect(run.stdout + run.stderr + chats + readFileSync(path, 'utf8')).not.toContain('Plum-47');

  await it.cli.must('open', pathToFileURL(path).href);
  await it.cli.must('resize', '360', '740');
  const seen = await it.cli.truth(`({
    text: document.body.textContent,
    badges: [...document.querySelectorAll('.badge')].map((badge) => badge.textContent),
    strays: document.querySelectorAll('marquee, script, link, [href], [src]:not([src^="data:image/png"])').length,
    drawn: [...document.images].every((image) => image.naturalWidth > 0),
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
  })`);
  expect(seen).toMatchObject({
    badges: ['Probably not saved', 'Probably not saved', 'Done', 'Done', 'Probably not saved'],
    strays: 0,
    drawn: true,
    overflow: 0,
  });
  for (const name of ['task', 'reply', 'tool', 'page', 'expected', 'answer']) expect(seen.text).toContain(markup(name));
  expect(seen.text).toMatch(/Step 4.*tokens in/s);
  expect(seen.text).toContain('answered 500');
  expect(seen.text).toContain('not proven: at least one write');
});
