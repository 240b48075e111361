// What is installed with Surefoot and is no part of a bundle.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SurefootError } from '../../contracts/errors.ts';

/** The folder of Surefoot's package.json. A bundle lies one folder down, and this file three. */
export const PACKAGE_ROOT = fileURLToPath(
  new URL(import.meta.url.endsWith('.ts') ? '../../..' : '..', import.meta.url),
).replace(/[\\/]$/, '');

const { resolve } = createRequire(join(PACKAGE_ROOT, 'package.json'));
const PROGRAMS = {
  rg: () =>
    resolve(`@vscode/ripgrep-${process.platform}-${process.arch}/bin/rg${process.platform === 'win32' ? '.exe' : ''}`),
  /** A script for Node. */
  tsc: () => join(dirname(resolve('typescript/package.json')), 'bin', 'tsc'),
};

export function shippedProgram(name: keyof typeof PROGRAMS): string {
  try {
    return PROGRAMS[name]();
  } catch {
    throw new SurefootError('failed', `this installation of Surefoot lacks ${name}`, {
      next: 'Install Surefoot again, with its optional dependencies.',
    });
  }
}
