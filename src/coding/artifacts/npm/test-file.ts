// One description of a test, written out for whichever runner the repository has.
import { posix } from 'node:path';
import type { NewFile } from '../../workspace/gate.ts';
import type { NpmLayout } from './project.ts';

interface Test {
  path: string;
  /** The import clause for each source file, by that file's path. */
  imports: Record<string, string>;
  /** Each test's body, by its title. `same` returns the runner's assertion of deep equality. */
  cases(same: (actual: string, expected: string) => string): Record<string, string>;
}

/** A new piece of a repository: its sources and their test. */
export interface TypeScriptPart {
  sources: NewFile[];
  test: Test;
  next: string;
}

const byExpect = (actual: string, expected: string) => `expect(${actual}).toEqual(${expected});`;
const byAssert = (actual: string, expected: string) => `deepStrictEqual(${actual}, ${expected});`;
const ASSERT = "import { deepStrictEqual } from 'node:assert';";

const DIALECTS = {
  vitest: { header: "import { expect, test } from 'vitest';", same: byExpect, define: 'test' },
  jest: { header: "import { expect, test } from '@jest/globals';", same: byExpect, define: 'test' },
  mocha: { header: `${ASSERT}\nimport { it } from 'mocha';`, same: byAssert, define: 'it' },
  node: { header: `${ASSERT}\nimport { test } from 'node:test';`, same: byAssert, define: 'test' },
};

export function testFile({ path, imports, cases }: Test, { runner, extension }: NpmLayout): NewFile {
  const { header, same, define } = DIALECTS[runner];
  const lines = Object.entries(imports).map(
    ([source, what]) =>
      `import ${what} from '${posix.relative(posix.dirname(path), source).replace(/\.ts$/, extension)}';`,
  );
  const blocks = Object.entries(cases(same)).map(
    ([title, body]) =>
      `${define}('${title}', ${body.includes('await ') ? 'async ' : ''}() => {\n${body.replace(/^(?=.)/gm, '  ')}\n});`,
  );
  return { path, content: `${[[header, ...lines].join('\n'), ...blocks].join('\n\n')}\n` };
}
