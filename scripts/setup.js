// Takes a fresh clone to a working state: dependencies, a build and a browser.
// It runs before anything is installed, and on a Node too old for the project, so it keeps to built-in
// modules and older syntax. It prints to stderr only, since the command after it may own stdout.
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const OPTIONS = ['--fixtures', '--bench'];
const QUIET_MS = 3000;
const NPM_LIMIT_MS = 20 * 60 * 1000;

function checkNode() {
  const needed = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).engines.node.match(/\d+(\.\d+)*/)[0];
  if (process.versions.node.localeCompare(needed, 'en', { numeric: true }) < 0) {
    throw new Error(
      `Surefoot needs Node ${needed} or later, and this is ${process.versions.node}. ` +
        'Install a newer one from https://nodejs.org and try again.',
    );
  }
}

function finished(child, what) {
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new Error(`Could not run ${what}: ${error.message}`)));
    child.on('close', (code, signal) => {
      if (code === 0) return resolve();
      const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      reject(new Error(`Set-up stopped: ${what} ${how}. Fix what it reports above and try again.`));
    });
  });
}

function needsInstall(folder) {
  // npm writes this file last, so an interrupted install does not pass for a finished one.
  const receipt = join(folder, 'node_modules', '.package-lock.json');
  const lockfile = join(folder, 'package-lock.json');
  return !existsSync(receipt) || (existsSync(lockfile) && statSync(receipt).mtimeMs < statSync(lockfile).mtimeMs);
}

async function installDependencies(name, ...flags) {
  const folder = join(ROOT, name);
  const where = name ? ` in ${name}/` : '';
  if (!existsSync(join(folder, 'package.json'))) throw new Error(`There is no package.json${where}.`);
  if (!needsInstall(folder)) return;

  console.error(`Installing dependencies${where} with npm ci.`);
  const args = ['ci', '--include=dev', '--no-audit', '--no-fund', ...flags];
  const options = { cwd: folder, stdio: ['ignore', 2, 2], timeout: NPM_LIMIT_MS };
  // On Windows npm is a batch file, which only a shell can start.
  const npm =
    process.platform === 'win32'
      ? spawn(`npm ${args.join(' ')}`, { ...options, shell: true })
      : spawn('npm', args, options);
  await finished(npm, `npm ci${where}`);
}

/** A step's progress is shown only once it turns out slow or fails. */
async function runQuietly(announcement, ...args) {
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: ['inherit', 'pipe', 'pipe'] });
  let held = [`${announcement}\n`];
  const show = () => {
    for (const text of held || []) process.stderr.write(text);
    held = undefined;
  };
  child.stdout.on('data', (text) => (held ? held.push(text) : process.stderr.write(text)));
  child.stderr.on('data', (text) => {
    show();
    process.stderr.write(text);
  });
  const timer = setTimeout(show, QUIET_MS);
  try {
    await finished(child, `node ${args.join(' ')}`);
  } catch (error) {
    show();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

async function setUpSurefoot() {
  // With scripts on, npm would run `prepare` and so build twice. No dependency of ours needs its own script.
  await installDependencies('', '--ignore-scripts');
  await runQuietly('Building.', 'scripts/build.js');
  await runQuietly('Looking for a browser.', 'dist/cli.cjs', 'install');
}

async function setUp(args) {
  checkNode();
  const unknown = args.find((arg) => !OPTIONS.includes(arg));
  if (unknown) throw new Error(`Unknown option ${unknown}. The options are ${OPTIONS.join(' and ')}.`);

  const others = [];
  if (args.includes('--fixtures')) others.push('fixtures');
  if (args.includes('--bench') && existsSync(join(ROOT, 'bench', 'package.json'))) others.push('bench');
  await Promise.all([setUpSurefoot(), ...others.map((name) => installDependencies(name))]);
}

setUp(process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
