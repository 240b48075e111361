// Installs the package outside the checkout, in both ways that a user can, and drives the practice site with each.
// The tarball holds the build in dist/; the git install builds what is committed.
import { execFileSync } from 'node:child_process';
import {
  accessSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { startSite } from '../fixtures/server/site.js';
import { createCli, PATIENT, ROOT, startProcess } from '../test/support/cli.js';
import { NOTICES_FILE } from './notices.js';

const LIMIT_MS = 20 * 60_000;
const MAX_INSTALLED_MB = 20;

// `npm run` hands its own settings down, and a user's shell has none of these.
const INHERITED = /^npm_(package_|lifecycle_|config_(local_prefix|global_prefix|prefix|allow_scripts)$)/;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name)));
env.PATH = env.PATH.split(delimiter)
  .filter((folder) => !folder.includes(join('node_modules', '.bin')))
  .join(delimiter);
const NPM_INSTALL = ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund'];

const CONSUMER = `
import { type Action, Surefoot, SurefootError, type Verdict } from 'surefoot';

// @ts-expect-error: a click needs a target.
const wrong: Action = { do: 'click' };

async function main(browser: Surefoot): Promise<void> {
  await browser.open('data:text/html,<input>');
  const verdict: Verdict = (await browser.fill('input', 'Ada')).verdict;
  const code = await browser.act(wrong).catch((error: unknown) => error instanceof SurefootError && error.code);
  console.log(verdict, code);
  await browser.close();
}

void main(new Surefoot({ timeoutMs: 45_000 }));
`;

const SOURCES = {
  'npm pack'(folder) {
    const [{ filename }] = JSON.parse(
      run(ROOT, 'npm', 'pack', '--ignore-scripts', '--json', '--pack-destination', folder),
    );
    return join(folder, filename);
  },
  'a git URL': () => `git+${pathToFileURL(realpathSync(ROOT))}#${run(ROOT, 'git', 'rev-parse', 'HEAD').trim()}`,
};

function run(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe', timeout: LIMIT_MS });
}

function install(source, folder) {
  const prefix = join(folder, 'prefix');
  run(folder, ...NPM_INSTALL, '-g', '--install-links', '--prefix', prefix, source);
  const program = join(prefix, 'bin', 'surefoot');
  if (!realpathSync(program).startsWith(prefix)) throw new Error(`${program} is a link out of its installation.`);
  return program;
}

/** What it takes on the disk, with its dependencies. */
function weigh(prefix) {
  const blocks = readdirSync(prefix, { recursive: true }).map((path) => lstatSync(join(prefix, path)).blocks);
  const megabytes = (blocks.reduce((sum, each) => sum + each) * 512) / 1e6;
  if (megabytes > MAX_INSTALLED_MB) throw new Error(`It takes ${megabytes} MB, and may take ${MAX_INSTALLED_MB}.`);
  return megabytes.toFixed(1);
}

async function saveCustomer(program) {
  const site = await startSite();
  const cli = createCli({ command: [program] });
  try {
    const page = await cli.must('open', `${site.origin}/customers`);
    await cli.must('fill', 'label=Name', 'Ada Lovelace');
    await cli.must('fill', 'label=Email', 'ada@example.test');
    await cli.must('fill', 'label=Credit limit', '5000');
    const saved = await cli.must('click', page.ref('button "Save"'), '--expect-text', 'Ada Lovelace');
    if (saved.verdict !== 'verified') throw new Error(`The click was not verified:\n${saved.text}`);
    const { length } = site.records.customers.filter(({ name }) => name === 'Ada Lovelace');
    if (length !== 1) throw new Error(`The click was verified, but the server holds ${length} such records.`);
  } finally {
    await cli.close();
    await site.close();
  }
}

/** Beside the global `node_modules`, a program finds the package as it would in a project. */
async function useLibrary(project) {
  const cli = createCli();
  writeFileSync(join(project, 'consumer.mts'), CONSUMER);
  writeFileSync(join(project, 'consumer.cts'), CONSUMER);
  try {
    const tsc = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
    const flags = '--strict --exactOptionalPropertyTypes --module node20 --target es2022'.split(' ');
    run(project, process.execPath, tsc, ...flags, 'consumer.mts', 'consumer.cts');
    // The one imports the package, and the other requires it.
    for (const file of ['consumer.mjs', 'consumer.cjs']) {
      const { text } = await startProcess([process.execPath, file], { cwd: project, env: cli.env }).reply;
      if (text !== 'verified usage\n') throw new Error(`${file} printed:\n${text}`);
    }
  } finally {
    await cli.close();
  }
}

/** Each part that the coding tools lack is asked for, and is found once it has been installed as they say. */
async function writePlugin(program, prefix) {
  const cli = createCli({ command: [program] });
  // The machine may have a ripgrep or a TypeScript of its own.
  cli.env.PATH = join(prefix, 'bin');
  for (const name of ['node', 'bwrap']) symlinkSync(run(ROOT, 'which', name).trim(), join(cli.env.PATH, name));
  const call = (tool, input) => ['call', `coding_${tool}`, JSON.stringify(input)];
  async function expectToAskFor(advice, argv) {
    const { exit, text } = await cli.run(...argv, ...PATIENT);
    if (exit === 0 || !text.includes(advice)) throw new Error(`${argv[1]} did not say \`${advice}\`:\n${text}`);
  }
  try {
    const names = { pluginName: 'sky', domain: 'sky', toolMethod: 'look', toolDescription: 'Looks up.' };
    await cli.must(...call('scaffold', { type: 'plugin', ...names, write: true }));
    const [grep, build] = [call('grep', { pattern: 'Looks up' }), call('build', { module: 'plugins/sky' })];
    await expectToAskFor('npm install --global @vscode/ripgrep', grep);
    run(cli.folder, ...NPM_INSTALL, '--global', '--prefix', prefix, '@vscode/ripgrep');
    await cli.must(...grep);

    await expectToAskFor('npm install --global typescript', build);
    const plugin = join(cli.folder, 'plugins', 'sky');
    run(plugin, ...NPM_INSTALL);
    run(plugin, 'npm', 'run', 'build');
    run(plugin, 'npm', 'test');
    await cli.must(...build);
  } finally {
    await cli.close();
  }
}

function installSkill(program, folder) {
  run(folder, program, 'skill', 'install', '--dir', 'skills');
  for (const [name, sign] of Object.entries({ 'SKILL.md': 'name: surefoot', 'REFERENCE.md': 'page_act' })) {
    if (!readFileSync(join(folder, 'skills', 'surefoot', name), 'utf8').includes(sign))
      throw new Error(`The installed ${name} is not the skill's.`);
  }
}

for (const [name, sourceIn] of Object.entries(SOURCES)) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'surefoot-package-')));
  console.log(`Installing from ${name}.`);
  try {
    const program = install(sourceIn(folder), folder);
    console.log(`  It takes ${weigh(join(folder, 'prefix'))} MB.`);
    await saveCustomer(program);
    console.log('  It opens a page, and its click is verified.');
    await useLibrary(join(folder, 'prefix', 'lib'));
    console.log('  A strict TypeScript program compiles against it, and runs both imported and required.');
    installSkill(program, folder);
    console.log('  It installs its skill.');
    accessSync(join(folder, 'prefix/lib/node_modules/surefoot/dist/extension/sidepanel.html'));
    for (const part of ['dist', 'dist/extension'])
      accessSync(join(folder, 'prefix/lib/node_modules/surefoot', part, NOTICES_FILE));
    console.log("  It holds the extension, and its libraries' notices.");
    await writePlugin(program, join(folder, 'prefix'));
    console.log('  Its coding tools say what to install, and a scaffolded plugin then builds.');
  } catch (error) {
    console.error(`The package from ${name} does not work: ${error.message}\n${error.stdout ?? ''}`);
    process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
