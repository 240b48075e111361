// A workspace in a folder of its own, and a session whose coding tools work in it. No browser is started.

import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, test } from 'vitest';
import { SessionService } from '../../src/daemon/service.ts';
import { findOnPath } from '../../src/system/programs.ts';
import { callOf } from '../support/calls.js';
import { isQuick } from '../support/size.js';

/** `test`, for one that needs these programs. Without them it is skipped, and says so; in CI it fails. */
export function testWith(...programs) {
  // A Maven build with a cold cache takes minutes.
  if (isQuick && programs.includes('mvn')) return test.skip;
  const missing = programs.filter((program) => !findOnPath(program, process.env));
  if (missing.length === 0 || process.env.CI) return test;
  return (name) => {
    console.warn(`Skipped, for lack of ${missing.join(' and ')}: ${name}`);
    test.skip(name);
  };
}

/** Each value is a file's content, or `{ link }`, or `{}` for a folder. */
export function lay(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === 'string' || Buffer.isBuffer(content)) writeFileSync(path, content);
    else if (content.link) symlinkSync(content.link, path);
    else mkdirSync(path, { recursive: true });
  }
}

/** Every entry under a folder, with its mode and bytes or its target. */
export function stateOf(folder, prefix = '') {
  const entries = readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    const entry = lstatSync(path);
    const own = entry.isSymbolicLink()
      ? `→ ${readlinkSync(path)}`
      : `${entry.mode.toString(8)} ${entry.isFile() ? readFileSync(path, 'latin1') : ''}`;
    return [[prefix + name, own], ...(entry.isDirectory() ? Object.entries(stateOf(path, `${prefix}${name}/`)) : [])];
  });
  return Object.fromEntries(entries);
}

/** With `root`, the tools work in that folder, which is left as they leave it. */
export function createWorkspace({ root } = {}) {
  const around = realpathSync(mkdtempSync(join(tmpdir(), 'surefoot-coding-')));
  lay(around, { work: {}, home: {}, outside: {} });
  const home = join(around, 'home');
  const service = new SessionService(home, home, { lasting: false });
  const workspace = {
    root: root ?? join(around, 'work'),
    /** Its SUREFOOT_HOME. */
    home,
    /** A folder beside it, which no tool may change. */
    outside: join(around, 'outside'),
    env: { ...process.env, SUREFOOT_HOME: home },
    lay: (files) => lay(workspace.root, files),
    read: (path, encoding = 'utf8') => readFileSync(join(workspace.root, path), encoding),
    state: () => stateOf(workspace.root),
    configure: (coding) => lay(home, { 'config.json': JSON.stringify({ version: 1, coding }) }),

    /** Calls `coding_NAME` as the user, and returns its `Result` with all its `text`. `how` changes the call. */
    async call(name, input = {}, how = {}) {
      const call = callOf(`coding_${name}`, input, { asker: 'user', ...how });
      const result = await service.call({ call, cwd: workspace.root, startedAt: Date.now(), env: workspace.env }, {});
      return { ...result, text: [...result.lines, result.body ?? ''].join('\n').trimEnd() };
    },

    /** Throws unless it succeeds. */
    async must(name, input, how) {
      const result = await workspace.call(name, input, how);
      if (result.exit === 0) return result;
      throw new Error(`coding_${name} failed:\n${result.text}`);
    },

    async close() {
      await service.stop(true);
      rmSync(around, { recursive: true, force: true });
    },
  };
  return workspace;
}

/** A new one for each test. */
export function useWorkspace() {
  let current;
  beforeEach(() => {
    current = createWorkspace();
  });
  afterEach(() => current.close());
  return new Proxy({}, { get: (_, member) => current[member] });
}
