import { posix } from 'node:path';
import { SurefootError } from '../../../contracts/errors.ts';
import { declarationsOf, parseScript } from '../../syntax.ts';
import type { CodingContext } from '../../tool.ts';
import type { Flow, FlowType } from '../kit.ts';
import { type Names, namesOf } from '../names.ts';
import { OWN_FLOWS } from './own-flows.ts';
import { PLAIN_FLOWS } from './plain-flows.ts';
import { type NpmLayout, npmLayoutOf } from './project.ts';
import { type TypeScriptPart, testFile } from './test-file.ts';
import { verify } from './verify.ts';

export async function npmFlow(type: FlowType, names: Names, context: CodingContext): Promise<Flow> {
  const project = npmLayoutOf(context.workspace);
  const id = `page_${names.snake}`;
  if (project.isSurefoot && type === 'agent-tool' && (await context.workspace.host.toolIds()).own.includes(id))
    throw new SurefootError('usage', `there is a tool ${id} already`, { next: 'Choose another name.' });
  const existing = type === 'test-class' ? await testOfExisting(names, project, context) : undefined;
  const { sources, test, next } = existing ?? (project.isSurefoot ? OWN_FLOWS : PLAIN_FLOWS)[type](names, project);
  const files = [...sources, testFile(test, project)];
  const paths = { sources: sources.map(({ path }) => path), test: test.path };
  return { files, next, verify: () => verify(paths, project, context) };
}

/** If a source file of this name exists, generates only a test for it. */
async function testOfExisting(
  { kebab }: Names,
  project: NpmLayout,
  { workspace, deadline }: CodingContext,
): Promise<TypeScriptPart | undefined> {
  const sources = workspace.has('src') ? await workspace.list(deadline, 'src') : [];
  const path = sources.find(
    (each) => /^[\w/-]+\.ts$/.test(each) && namesOf(posix.basename(each, '.ts')).kebab === kebab,
  );
  if (!path) return undefined;
  const exported = declarationsOf(parseScript(path, workspace.read(path).text).tree).filter(
    (each) => each.isExportedValue,
  );
  const names = [...new Set(exported.map(({ name }) => name))];
  if (names.length === 0) return undefined;
  return {
    sources: [],
    test: {
      path: project.isSurefoot ? `test/unit/${kebab}.test.js` : `${project.tests}/${kebab}.test.ts`,
      imports: { [path]: '* as subject' },
      cases: (same) => ({
        'has its exports': names.map((name) => same(`subject.${name} !== undefined`, 'true')).join('\n'),
      }),
    },
    next: `It tests what ${path} exports. Add a case for each thing that it does.`,
  };
}
