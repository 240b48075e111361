import { once } from 'node:events';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { coldCli } from '../cli/hooks.js';
import { useBrowser } from '../support/browser.js';
import { PATIENT, until } from '../support/cli.js';
import { PASSWORD, serveNotebook } from '../support/notebook.js';

/** The person's own browser. */
const person = useBrowser();

async function does(...argv) {
  const reply = await person.run(...argv, '--yes', ...PATIENT);
  expect(reply.exit, reply.text).toBe(0);
}

/** Where something of the session's page is in the picture. */
async function pointsAt(cli, selectors) {
  const shares = await cli.truth(`${JSON.stringify(selectors)}.map((selector) => {
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    return [(x + width / 2) / innerWidth, (y + height / 2) / innerHeight] })`);
  await until('the picture shows', () => person.truth("document.querySelector('img').naturalWidth"));
  const { x, y, width, height } = await person.truth("document.querySelector('img').getBoundingClientRect().toJSON()");
  return shares.map(([across, down]) => `${Math.round(x + across * width)},${Math.round(y + down * height)}`);
}

const addressOf = async (cli) => JSON.parse((await cli.must('view', '--json')).stdout).address;

test('a person takes over a sign-in and hands back, and the agent goes on', async () => {
  const [site, cli] = [await serveNotebook(), coldCli()];
  await cli.must('open', `${site.origin}/notes`);
  const waiting = cli.start('view', '--wait');
  await person.visit(await until('it gives the address', () => /http\S+\n/.exec(waiting.output.stdout)?.[0].trim()));
  await does('wait', '--text', `opened ${site.origin}/notes`);
  const [user, button] = await pointsAt(cli, ['[name=user]', 'button']);

  await does('click', button);
  await does('click', 'text=Take over', '--expect-text', 'You have the browser');
  expect(site.signIns).toEqual([]);
  expect((await cli.run('click', 'button', '--timeout', '4s')).text).toContain('a person has taken over');

  await does('click', user);
  for (const key of ['Z', 'o', 'x', 'Backspace']) await does('press', key);
  await person.host.withPage((page) => page.send('Input.insertText', { text: 'ë' }));
  for (const key of ['Tab', ...PASSWORD.replaceAll(' ', '\0')]) await does('press', key === '\0' ? 'Space' : key);
  await does('press', 'Enter');
  await does('wait', '--text', `${site.origin}/notes`, '--gone', `text=${site.origin}/sign-in`);
  await does('click', 'text=Hand back', '--expect-text', 'The agent has the browser');
  expect(await waiting.reply).toMatchObject({ exit: 0 });
  expect(site.signIns).toEqual([{ user: 'Zoë', password: PASSWORD }]);

  expect((await cli.must('fill', 'label=Note', '<b>mine</b>')).text).toContain('a person has used the browser');
  expect((await cli.must('click', 'text=Save', '--expect-text', 'mine')).verdict).toBe('verified');
  expect(site.notes).toEqual(['<b>mine</b>']);
  await does('wait', '--text', 'clicked button "Save"');
});

test('it admits only its own page with its token, and a viewer that leaves hands back', async () => {
  const cli = coldCli();
  const { origin, host, hash, port } = new URL(await addressOf(cli));
  const token = hash.slice(1);
  const connect = (protocol, headers) => {
    const socket = new WebSocket(`ws://${host}/`, protocol, { headers });
    return once(socket, 'open').then(() => socket);
  };
  await expect(connect([], { origin })).rejects.toThrow('403');
  await expect(connect(token.replace(/^./, 'x'), { origin })).rejects.toThrow('403');
  await expect(connect(token, { origin: 'http://localhost:1' })).rejects.toThrow('403');
  await expect(connect(token, { origin: `http://site.test:${port}`, host: `site.test:${port}` })).rejects.toThrow(
    '403',
  );
  expect(await (await fetch(origin)).text()).not.toContain(token);

  const viewer = await connect(token, { origin });
  const states = [];
  viewer.on('message', (data) => states.push(JSON.parse(data).state?.control));
  viewer.send('not JSON');
  viewer.send(JSON.stringify({ kind: 'take-over' }));
  await until('it has taken over', () => states.includes('you'));
  viewer.terminate();
  expect((await cli.must('snapshot')).text).toContain('handed it back');
});

test("a model needs approval for the view's address", async () => {
  const { data } = await person.call('session_view', {});
  expect(data).toMatchObject({ verdict: 'blocked', ticket: expect.any(String) });
  expect(data.address).toBeUndefined();
});
