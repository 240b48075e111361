// What pairing leaves on this machine: the key, a script that starts the relay, and the note that tells Chrome of it.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { advise, flag } from '../../../contracts/advice.ts';
import { SurefootError } from '../../../contracts/errors.ts';
import { replaceFile } from '../../../system/files.ts';
import { PACKAGE_ROOT } from '../../../system/package.ts';
import { NATIVE_HOST } from '../../bridge.ts';
import { StoredFile } from '../stored.ts';

const IS_WINDOWS = process.platform === 'win32';
const REGISTRY_KEYS = ['Google\\Chrome', 'Chromium', 'Microsoft\\Edge'].map(
  (browser) => `HKCU\\Software\\${browser}\\NativeMessagingHosts\\${NATIVE_HOST}`,
);

const schema = z.strictObject({ key: z.string().optional(), manifests: z.array(z.string()).default([]) });

export const bridgeFolder = (home: string): string => join(home, 'bridge');

const fileIn = (home: string) =>
  new StoredFile(join(bridgeFolder(home), 'pairing.json'), schema, 'Delete it, and pair again.');

export const pairedKey = (home: string): string | undefined => fileIn(home).read().key;

/** Chrome gives the relay a bare PATH, so the script names Node by its path. Returns its own. */
export function writeLauncher(home: string): string {
  const words = [process.execPath, join(PACKAGE_ROOT, 'dist', 'relay.cjs'), bridgeFolder(home)];
  const script = IS_WINDOWS
    ? `@chcp 65001 >nul\r\n@${words.map((word) => `"${word.replaceAll('%', '%%')}"`).join(' ')}\r\n`
    : `#!/bin/sh\nexec ${words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ')}\n`;
  const path = join(bridgeFolder(home), IS_WINDOWS ? 'relay.cmd' : 'relay.sh');
  replaceFile(path, script, 0o700);
  return path;
}

/** Only the extension of this id may start the relay. Chrome looks in its user data folder, and on Windows in the registry. */
export function pair(
  home: string,
  { extensionId, key }: { extensionId: string; key: string },
  userDataFolders: string[],
): void {
  const folders = IS_WINDOWS
    ? [bridgeFolder(home)]
    : userDataFolders.filter(existsSync).map((folder) => join(folder, 'NativeMessagingHosts'));
  if (folders.length === 0) {
    throw new SurefootError('failed', 'found no Chrome, Chromium or Edge of yours', {
      next: advise`Give ${flag('user-data-dir')} the folder above the "Profile Path" that chrome://version shows.`,
    });
  }
  const manifests = folders.map((folder) => join(folder, `${NATIVE_HOST}.json`));
  fileIn(home).update((now) => ({ key, manifests: [...new Set([...now.manifests, ...manifests])] }));
  const manifest = {
    name: NATIVE_HOST,
    description: "Surefoot's bridge",
    path: writeLauncher(home),
    type: 'stdio',
    allowed_origins: [`chrome-extension://${extensionId}/`],
  };
  for (const path of manifests) {
    mkdirSync(dirname(path), { recursive: true });
    replaceFile(path, JSON.stringify(manifest, null, 2));
    if (IS_WINDOWS) for (const name of REGISTRY_KEYS) execFileSync('reg', ['add', name, '/ve', '/d', path, '/f']);
  }
}

/** Says whether there was a pairing. */
export function unpair(home: string): boolean {
  const { key, manifests } = fileIn(home).read();
  if (!key) return false;
  for (const path of [...manifests, fileIn(home).path]) rmSync(path, { force: true });
  if (IS_WINDOWS) for (const name of REGISTRY_KEYS) execFileSync('reg', ['delete', name, '/f']);
  return true;
}
