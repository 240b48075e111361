// A short tour of the command line on the practice site: one real success, and one that only looks like it.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startSite } from '../fixtures/server/site.js';

const CLI = fileURLToPath(new URL('../dist/cli.cjs', import.meta.url));

const site = await startSite();
const home = mkdtempSync(join(tmpdir(), 'surefoot-tour-'));
const env = { ...process.env };
const interrupted = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupted.abort());

try {
  // A browser that Surefoot downloaded lives in the usual home, so look for it before leaving that home.
  const browser = JSON.parse(await run(['install', '--json']));
  if (browser.error) throw new Error(browser.error.message);
  Object.assign(env, { CHROME_PATH: browser.path, SUREFOOT_HOME: home, SUREFOOT_SESSION: 'tour' });
  await tour();
} catch (error) {
  console.error(interrupted.signal.aborted ? '\nThe tour was interrupted.' : `\nThe tour failed: ${error.message}`);
  process.exitCode = interrupted.signal.aborted ? 130 : 1;
} finally {
  await run(['stop', '--timeout', '30s'], { env: { ...env, SUREFOOT_HOME: home }, signal: undefined });
  await site.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}

async function tour() {
  say('Open the practice site. The reply is the page, with a ref on everything that can be operated.');
  await surefoot('changed', 'open', `${site.origin}/customers`);

  say('Fill in a new customer. Each field is read back.');
  await fillIn('Ada Lovelace', 'ada@example.test');

  say('Save, and say what should follow. One reply has the verdict and the evidence.');
  await surefoot('verified', 'click', 'role=button[name="Save"]', '--expect-text', 'Ada Lovelace');
  checkRecords('Ada Lovelace', 1);
  say('The server agrees: it holds one record of Ada Lovelace.');

  site.setFaults({ toastOver500: true });
  say('Now the site is broken on purpose: saving fails, but the page still says "Customer saved".');
  await fillIn('Charles Babbage', 'charles@example.test');
  await surefoot('unmet', 'click', 'role=button[name="Save"]', '--expect-text', 'Customer saved');
  checkRecords('Charles Babbage', 0);
  say('The message showed, and Surefoot did not believe it. Rightly: the server holds no Charles Babbage.');

  say('To try it yourself, run `npm run dev:fixtures`, and `node dist/cli.cjs --help` in another terminal.');
}

async function fillIn(name, email) {
  await surefoot('verified', 'fill', 'label=Name', name);
  await surefoot('verified', 'fill', 'label=Email', email);
  await surefoot('verified', 'fill', 'label=Credit limit', '5000');
}

/** Shows a command and its reply, and ends the tour if the verdict is another. */
async function surefoot(verdict, ...args) {
  console.log(styled(1, `$ surefoot ${args.map(shellWord).join(' ')}`));
  // The default of 10 s can be too short for a browser's first start, or on a busy machine.
  const reply = await run([...args, '--timeout', '60s']);
  console.log(reply.trimEnd());
  if (!reply.startsWith(`${verdict}:`)) throw new Error(`the verdict should have been ${verdict}.`);
}

function checkRecords(name, expected) {
  const { length } = site.records.customers.filter((customer) => customer.name === name);
  if (length !== expected) throw new Error(`the server holds ${length} records of ${name}, not ${expected}.`);
}

function run(args, options) {
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [CLI, ...args], { env, signal: interrupted.signal, ...options }, (error, out, err) =>
      // An exit code belongs to the reply. Any other error means that there was none.
      error && !Number.isInteger(error.code) ? reject(error) : resolve(args.includes('--json') ? out : out + err),
    );
  });
}

function say(text) {
  console.log(`\n${styled(36, `# ${text}`)}`);
}

function styled(code, text) {
  return process.stdout.hasColors?.() ? `\x1b[${code}m${text}\x1b[0m` : text;
}

function shellWord(word) {
  return /^[\w@:/.=-]+$/.test(word) ? word : `'${word}'`;
}
