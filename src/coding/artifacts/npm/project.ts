// How an npm repository, or a plain folder, lays out and tests its TypeScript.
import { type ParseError, parse } from 'jsonc-parser';
import { SurefootError } from '../../../contracts/errors.ts';
import type { Workspace } from '../../workspace/workspace.ts';

const RUNNERS = ['vitest', 'jest', 'mocha'] as const;

export interface NpmLayout {
  isSurefoot: boolean;
  /** `node` means Node's built-in test runner. */
  runner: (typeof RUNNERS)[number] | 'node';
  /** The folder of its tests. */
  tests: string;
  /** The extension that an import of a TypeScript file must have. */
  extension: '.ts' | '.js' | '';
  isModule: boolean;
}

export function npmLayoutOf(workspace: Workspace): NpmLayout {
  const { name, type, dependencies, devDependencies } = jsonAt(workspace, 'package.json');
  const runner = RUNNERS.find((each) => each in { ...dependencies, ...devDependencies }) ?? 'node';
  const isSurefoot = name === 'surefoot' && workspace.has('src/tools/tool.ts');
  const { compilerOptions: options } = jsonAt(workspace, 'tsconfig.json');
  const takesTs =
    !workspace.has('tsconfig.json') || options?.allowImportingTsExtensions || options?.rewriteRelativeImportExtensions;
  return {
    isSurefoot,
    runner,
    tests: ['test', 'tests', '__tests__'].find((folder) => workspace.has(folder)) ?? 'test',
    extension: runner === 'jest' && type !== 'module' ? '' : takesTs ? '.ts' : '.js',
    isModule: type !== 'commonjs' && (type === 'module' || !workspace.has('package.json')),
  };
}

function jsonAt(workspace: Workspace, path: string) {
  const errors: ParseError[] = [];
  const value = workspace.has(path) ? parse(workspace.read(path).text, errors, { allowTrailingComma: true }) : {};
  if (errors.length === 0) return value ?? {};
  throw new SurefootError('failed', `${path} is not valid JSON; nothing was changed`);
}
