// The Maven fixture, and a package cache with which it builds in a sandbox that has no network.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { lock } from 'proper-lockfile';

const FIXTURE = fileURLToPath(new URL('maven', import.meta.url));
const CACHE = fileURLToPath(new URL('../../node_modules/.cache/surefoot-coding', import.meta.url));

/** For a test that runs mvn, which may be the one that has to fill the cache. */
export const MAVEN_MS = 600_000;

const named = (name, folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => basename(path) === name)
    .map((path) => join(folder, path))
    .sort();

/** Copies the fixture to the workspace's root. That is enough for a test that runs no mvn. */
export function layMaven({ root }) {
  cpSync(FIXTURE, root, { recursive: true });
}

/** The same, with the cache that all tests share as the workspace's own. Call it before any tool. */
export async function layWarmMaven(workspace) {
  await warm();
  layMaven(workspace);
  mkdirSync(join(workspace.home, 'cache'), { recursive: true });
  symlinkSync(CACHE, join(workspace.home, 'cache', 'coding'));
}

/** Builds the fixture with the network, once for each state of its poms. */
async function warm() {
  const poms = named('pom.xml', FIXTURE).map((path) => readFileSync(path));
  const stamp = join(CACHE, `warm-${createHash('sha256').update(Buffer.concat(poms)).digest('hex').slice(0, 12)}`);
  if (existsSync(stamp)) return;
  mkdirSync(CACHE, { recursive: true });
  const release = await lock(CACHE, { stale: 60_000, retries: { retries: MAVEN_MS / 1000, factor: 1 } });
  const root = mkdtempSync(join(tmpdir(), 'surefoot-maven-'));
  try {
    if (existsSync(stamp)) return;
    layMaven({ root });
    const packages = join(CACHE, 'maven');
    const args = ['-B', '-q', '-U', '-Pbench', `-Dmaven.repo.local=${packages}`, 'package'];
    await promisify(execFile)('mvn', args, { cwd: root }).catch(({ message, stdout }) => {
      throw new Error(`${message}\n${stdout}`);
    });
    // They tie each package to the user's mirror, of which a sandbox with no network knows nothing.
    for (const path of named('_remote.repositories', packages)) rmSync(path);
    writeFileSync(stamp, '');
  } finally {
    rmSync(root, { recursive: true, force: true });
    await release();
  }
}
