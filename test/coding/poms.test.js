// What is read from the Maven fixture with no mvn.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { layMaven } from './maven.js';
import { consistencyOf, edgesOf } from './repository.js';
import { useWorkspace } from './support.js';

const workspace = useWorkspace();
beforeEach(() => layMaven(workspace));

const TIDES = 'harbor-plugins/harbor-tides';
const change = (path, from, to) => workspace.lay({ [path]: workspace.read(path).replace(from, to) });

test('modules are told apart by how they are registered', async () => {
  workspace.lay({
    'attic/deep/pom.xml': '<project><artifactId>old</artifactId></project>',
    'harbor-pdk/src/main/resources/archetype/pom.xml': '<project/>',
  });
  const graph = await workspace.must('moduleGraph');
  const unusual = graph.data.modules.filter(({ registration }) => registration !== 'registered');
  expect(unusual.map(({ path, registration }) => `${path} ${registration}`)).toEqual([
    'harbor-bench profile',
    'attic/deep unregistered',
  ]);
  expect(edgesOf(graph)).toMatchObject({ 'harbor-bom': [], 'harbor-web': ['.', 'harbor-core'], 'harbor-cli': [] });
});

test.each([
  [
    'harbor-core/src/main/java',
    ['harbor-core', 'harbor-pdk', 'harbor-web', TIDES, 'harbor-bench'],
    'mvn -B -pl harbor-core -am test',
  ],
  ['harbor-pdk/pom.xml', ['harbor-pdk', TIDES], `mvn -B -pl ${TIDES} -am test`],
  [
    'harbor-core/src/test/kotlin/dev/harbor/core/BerthTest.kt',
    ['harbor-core'],
    expect.stringContaining('-Dtest=BerthTest'),
  ],
  ['harbor-cli/src/main.rs', ['harbor-cli'], 'cd harbor-cli && cargo test'],
  ['README.md', ['.'], undefined],
])('the impact of %s', async (path, affected, command) => {
  const { data } = await workspace.must('impact', { path });
  expect([data.affected, data.tests[0]]).toEqual([affected, command]);
});

test('the fixture is consistent, with a byte order mark and CRLF too', async () => {
  workspace.lay({ 'pom.xml': `\ufeff${workspace.read('pom.xml').replaceAll('\n', '\r\n')}` });
  expect(await consistencyOf(workspace)).toEqual([]);
});

test.each([
  ['harbor-bom/pom.xml', '1.4.0', '1.3.0', 6],
  ['harbor-web/pom.xml', '1.4.0', '1.3.0', 7],
  ['harbor-cli/Cargo.toml', '1.4.0', '1.3.0', 3],
  [`${TIDES}/src/main/resources/META-INF/plugin.json`, '1.4.0', '1.3.0', 3],
  ['harbor-web/pom.xml', '</parent>', '</parents>', 8],
  ['pom.xml', '</groupId>', '</group>', 4],
  ['harbor-web/pom.xml', '>harbor-core<', '>harbor-bench<', 1],
])('consistency notices, in %s, %s become %s', async (path, from, to, line) => {
  change(path, from, to);
  expect(await consistencyOf(workspace)).toContain(`error ${path}:${line}`);
});

test('consistency places a module that is listed and gone', async () => {
  rmSync(join(workspace.root, TIDES), { recursive: true });
  expect(await consistencyOf(workspace)).toEqual(['error harbor-plugins/pom.xml:13']);
});

test('a property that holds itself ends', async () => {
  const itself = ['$', '{a}'].join('');
  change(
    'harbor-bom/pom.xml',
    '<version>1.4.0</version>',
    `<version>${itself}</version><properties><a>${itself.repeat(50)}</a></properties>`,
  );
  expect((await workspace.must('moduleGraph')).data.modules).toHaveLength(9);
});

test.each(['-Dx=y', 'compile --settings x', 'compile;ls', ''])('mvnBuild takes no %j for goals', async (goals) => {
  const { exit, text } = await workspace.call('mvnBuild', { module: 'harbor-core', goals });
  expect(exit).not.toBe(0);
  expect(text).toContain('must be goals');
});
