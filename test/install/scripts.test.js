import { spawnSync } from 'node:child_process';
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { fakeMachine } from './machine.js';

describe.skipIf(process.platform === 'win32')('set-up scripts', { timeout: 30_000 }, () => {
  let machine;
  const script = (name, ...args) =>
    spawnSync(process.execPath, [join(machine.root, 'scripts', name), ...args], { env: machine.env, encoding: 'utf8' });
  const steps = () => machine.calls().map((call) => call.split(' ')[0]);
  const manifest = (node) => machine.write('package.json', JSON.stringify({ type: 'module', engines: { node } }));
  const standIn = (file, step, body) => {
    const command = JSON.stringify(machine.command(step, body));
    const call = `spawnSync(${command}, process.argv.slice(2), { stdio: 'inherit' })`;
    machine.write(file, `import('node:child_process').then(({ spawnSync }) => process.exit(${call}.status));`);
  };

  beforeEach(() => {
    machine = fakeMachine();
    for (const name of ['setup.js', 'prepare.js']) {
      machine.write(`scripts/${name}`, readFileSync(new URL(`../../scripts/${name}`, import.meta.url)));
    }
    manifest('>=20.19');
    machine.write('package-lock.json', '{}');
    machine.command('npm', '/bin/mkdir -p node_modules; echo "$PWD" > node_modules/.package-lock.json');
    standIn('scripts/build.js', 'build', 'echo built');
    standIn('dist/cli.cjs', 'surefoot', 'echo found');
  });

  test('setup installs, builds once and gets a browser', () => {
    expect(script('setup.js')).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('npm ci') });
    expect(machine.calls()).toEqual([
      expect.stringMatching(/^npm ci .*--ignore-scripts/),
      'build ',
      'surefoot install',
    ]);
  });

  test('setup installs again only for a newer lockfile', () => {
    const receipt = machine.write('node_modules/.package-lock.json', '{}');
    expect(script('setup.js')).toMatchObject({ status: 0, stdout: '' });
    expect(steps()).not.toContain('npm');
    utimesSync(receipt, 0, 0);
    script('setup.js');
    expect(steps()).toContain('npm');
  });

  test('setup installs the fixtures, and skips a bench without a package.json', () => {
    machine.write('fixtures/package.json', '{}');
    expect(script('setup.js', '--fixtures', '--bench').status).toBe(0);
    expect(steps().sort()).toEqual(['build', 'npm', 'npm', 'surefoot']);
    expect(readFileSync(join(machine.root, 'fixtures/node_modules/.package-lock.json'), 'utf8')).toContain('fixtures');
  });

  test('setup stops at a failed step and shows its output', () => {
    standIn('scripts/build.js', 'build', 'echo "no such module"; exit 2');
    expect(script('setup.js')).toMatchObject({ status: 1, stderr: expect.stringMatching(/no such module.*code 2/s) });
    expect(steps()).not.toContain('surefoot');
  });

  test('setup refuses an unknown option and an old Node before doing anything', () => {
    expect(script('setup.js', '--fixture').stderr).toContain('Unknown option --fixture');
    manifest('>=100.1');
    expect(script('setup.js')).toMatchObject({ status: 1, stderr: expect.stringContaining('needs Node 100.1') });
    expect(steps()).toEqual([]);
  });

  test('prepare fetches the build tools only when they are missing', () => {
    standIn('node_modules/wxt/bin/wxt.mjs', 'wxt', 'echo built');
    expect(script('prepare.js')).toMatchObject({ status: 0, stdout: '' });
    machine.write('node_modules/esbuild/package.json', '{}');
    script('prepare.js');
    expect(steps()).toEqual(['npm', 'build', 'wxt', 'build', 'wxt']);
  });
});
