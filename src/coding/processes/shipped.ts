// What is installed with Surefoot and is no part of a bundle.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { SurefootError } from '../../contracts/errors.ts';
import { PACKAGE_ROOT } from '../../system/package.ts';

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
