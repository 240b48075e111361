import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { useProcesses } from './process.js';
import { act, call, open } from './support.js';

const it = useProcesses();

const CELLS = [
  (n) => `Parcel ${n} left the depot at ${n % 24}:00 and was signed for`,
  (n) => `包裹${n}已离开仓库，正在派送途中`,
  (n) => `${(n * 2654435761).toString(16)}-${(n * 40503).toString(36)} ${(n * 13.37).toFixed(2)} €`,
];

function depot(number) {
  const row = (n) => `<tr><td>${n}<td>${CELLS[number % CELLS.length](n)}<td><a href="/parcels/${n}">Track</a>`;
  const rows = Array.from({ length: 300 }, (_, n) => row(number * 1000 + n));
  return it.site.page(`<meta charset="utf-8"><title>Depot ${number}</title><table>${rows.join('')}</table>`);
}

test('60 steps over large pages keep each prompt under 24,000 tokens, and its start the same', async ({ annotate }) => {
  const reads = [call('page_text'), call('page_read', { all: true }), call('page_extract')];
  const steps = Array.from({ length: 59 }, (_, n) => (n % 2 ? reads[(n >> 1) % 4] : undefined) ?? act(open(depot(n))));
  const flags = ['--json', '--no-screenshots', ...it.saying(...steps)];
  const ending = JSON.parse((await it.cli.run('run', 'Read every depot', ...flags)).stdout);
  expect(ending).toMatchObject({ status: 'answered', steps: 60 });

  const { requests } = it.model;
  const sizes = requests.map(({ messages, tools }) => countTokens(JSON.stringify({ messages, tools })));
  const starts = new Set(requests.map(({ messages, tools }) => JSON.stringify([messages[0], tools])));
  const grown = requests.slice(1).filter(({ messages }, step) => {
    const before = requests[step].messages;
    return isDeepStrictEqual(messages.slice(0, before.length), before);
  });
  const results = it.stored(ending.chat).match(/^\{"type":"result".*/gm);
  const read = results.reduce((sum, line) => sum + countTokens(JSON.parse(line).text), 0);
  const mean = Math.round(sizes.reduce((sum, size) => sum + size) / sizes.length);
  await annotate(
    `results ${read}; prompts: first ${sizes[0]}, mean ${mean}, largest ${Math.max(...sizes)}; only grew in ${grown.length} of 59`,
  );

  expect(read).toBeGreaterThan(150_000);
  expect(Math.max(...sizes)).toBeLessThan(24_000);
  expect(starts.size).toBe(1);
  expect(grown.length).toBeGreaterThan(25);
  for (const { messages } of requests) expect(messages[1].content).toMatch(/^Read every depot/);
}, 240_000);

test('a skill is given for its task at the start, and for its site at the end', async () => {
  const skills = {
    billing: '---\ndescription: Sending monthly invoices\n---\nBILLING NOTES',
    office: '\ufeff---\r\ndescription:\r\nsites: 127.0.0.1\r\n---\r\nOFFICE NOTES',
    colon: '---\nname: Note: invoices\n---\nCOLON NOTES',
    art: 'ART NOTES',
    broken: '---\nsites: [not a/site]\n---\nBROKEN NOTES',
  };
  for (const [name, text] of Object.entries(skills)) {
    mkdirSync(join(it.cli.home, 'skills', name), { recursive: true });
    writeFileSync(join(it.cli.home, 'skills', name, 'SKILL.md'), text);
  }
  await it.cli.must('open', 'about:blank');
  const flags = it.saying(act(open(it.site.origin)));
  const reply = await it.cli.run('run', 'Start on the monthly invoices', ...flags);
  const notes = it.model.requests[1].messages.map(({ content }) => content?.match(/[A-Z]+(?= NOTES)/g) ?? []);
  expect(notes).toEqual([['BILLING'], [], [], ['OFFICE']]);
  expect(reply.stderr.match(/skill in .*/g)).toEqual([
    expect.stringMatching(/broken.*left out: .*not a site/),
    expect.stringContaining('in quotes'),
  ]);
});
