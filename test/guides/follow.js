// Follows a guide as its reader does. A `console` block is run in a shell, command by command, and a block whose
// language is followed by a path is saved as that file. Other blocks need a person, a key or the network.
import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { django } from '../../fixtures/apps/django/app.js';
import { sqlOn } from '../../fixtures/apps/lib/database.js';
import { plantOf } from '../../fixtures/apps/lib/plants.js';
import { createCli, ROOT, startProcess } from '../support/cli.js';
import { blocksOf, commandsOf } from '../support/markdown.js';

const SHOWN_HOST = '127.0.0.1:4180';
/** A ref or a ticket. The reader is told to use the one in their own reply. */
const HANDLE = /\b(?:e\d+|t[0-9a-f]{8})\b/g;

/** Gives a busy machine more time. That of `workflow run` and `workflow faults` is for a whole run, and long already. */
const SUREFOOT = `#!/bin/sh
[ "$1" = workflow ] || set -- "$@" --timeout 60s
exec "${process.execPath}" "${join(ROOT, 'dist/cli.cjs')}" "$@"
`;

/** Runs the guides' own command, on a free port. */
async function startShop() {
  const env = { ...process.env, PORT: '0' };
  const { child, output, reply } = startProcess([process.execPath, 'fixtures/apps/serve.js'], { cwd: ROOT, env });
  onTestFinished(async () => {
    child.kill();
    await reply;
  });
  const [, host, database] = await new Promise((resolve, reject) => {
    child.stdout.on('data', () => {
      const found = /http:\/\/([\d.:]+).*Ctrl\+C: ([^\n]+)\n/s.exec(output.stdout);
      if (found) resolve(found);
    });
    reply.then(({ text }) => reject(new Error(`The practice application ended:\n${text}`)));
  });
  return { host, plants: () => sqlOn(database)(django.plantsQuery).map(plantOf) };
}

/** An empty folder in which `surefoot` is both a command and a package. */
function startDesk() {
  const cli = createCli();
  onTestFinished(() => cli.close());
  const bin = join(cli.folder, 'node_modules/.bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(ROOT, join(cli.folder, 'node_modules/surefoot'));
  writeFileSync(join(bin, 'surefoot'), SUREFOOT);
  chmodSync(join(bin, 'surefoot'), 0o755);
  cli.env.PATH = `${bin}:${dirname(process.execPath)}:${cli.env.PATH}`;
  return cli;
}

function patternOf(line) {
  const literal = line.trim().replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`^${literal.replace(HANDLE, '(\\w+)').replace(/ +/g, ' +').replaceAll('…', '.*')}$`);
}

/** Each shown line must be a line of the reply, in order. Returns the real ref or ticket for each one that is shown. */
function expectShown(shown, text, command) {
  const lines = text.split('\n').map((line) => line.trim());
  const handles = [];
  for (const line of shown.filter((each) => each !== '…')) {
    const pattern = patternOf(line);
    const at = lines.findIndex((each) => pattern.test(each));
    if (at < 0) expect.fail(`The guide shows\n${line}\nbut the reply to \`${command}\` is\n${text}`);
    const [, ...real] = pattern.exec(lines.splice(0, at + 1)[at]);
    handles.push(...(line.match(HANDLE) ?? []).map((handle, index) => [handle, real[index]]));
  }
  return handles;
}

/**
 * Returns the reader's `folder`, the shop's `origin` and `plants()`, and `steps`: each command with its exit code, and
 * with the stored names after it if it is one that can write.
 */
export async function follow(guide) {
  const shop = await startShop();
  const { folder, env } = startDesk();
  const handles = new Map();
  const steps = [];

  for (const block of blocksOf(`docs/guides/${guide}.md`)) {
    const text = block.value.replaceAll(SHOWN_HOST, shop.host);
    if (block.meta) {
      mkdirSync(dirname(join(folder, block.meta)), { recursive: true });
      writeFileSync(join(folder, block.meta), `${text}\n`);
    }
    for (const { command, shown } of block.lang === 'console' ? commandsOf(text) : []) {
      const typed = command.replace(HANDLE, (handle) => handles.get(handle) ?? handle);
      const reply = await startProcess(['sh', '-c', `exec 2>&1; ${typed}`], { cwd: folder, env }).reply;
      if (shown.length === 0) expect(reply.exit, `${typed}\n${reply.text}`).toBe(0);
      for (const [handle, real] of expectShown(shown, reply.text, typed)) handles.set(handle, real);
      const canWrite = /text=(Save|Yes)|^surefoot (confirm|batch|call|workflow (faults|run)) |^node /.test(command);
      steps.push({ command, exit: reply.exit, ...(canWrite && { stored: shop.plants().map(({ name }) => name) }) });
    }
  }
  return { folder, origin: `http://${shop.host}`, plants: shop.plants, steps };
}
