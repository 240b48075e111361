// The Maven fixture, with real mvn in the sandbox.
import { expect, vi } from 'vitest';
import { layMaven, layWarmMaven, MAVEN_MS } from './maven.js';
import { testWith, useWorkspace } from './support.js';

vi.setConfig({ testTimeout: MAVEN_MS });
const workspace = useWorkspace();
const test = testWith('mvn', 'bwrap');

test("the graph agrees with Maven's own reactor", async () => {
  await layWarmMaven(workspace);
  const { modules } = (await workspace.must('moduleGraph')).data;
  const namesOf = (paths) =>
    modules
      .filter(({ path }) => paths.includes(path))
      .map(({ name }) => name)
      .sort();
  const reactor = async (path, flag) => {
    const { text } = await workspace.must('shell', { command: `mvn -B -o -Pbench -pl ${path} ${flag} validate` });
    return [...text.matchAll(/-< dev\.harbor:(\S+) >-/g)].map(([, name]) => name).sort();
  };
  for (const { path } of modules.filter(({ kind }) => kind === 'maven')) {
    const { dependencies, dependents } = (await workspace.must('moduleGraph', { module: path })).data;
    expect(namesOf([path, ...dependencies]), `-pl ${path} -am`).toEqual(await reactor(path, '-am'));
    expect(namesOf([path, ...dependents]), `-pl ${path} -amd`).toEqual(await reactor(path, '-amd'));
  }
});

test('errors of Kotlin and of javac come back with their places, and a named test runs once they are mended', async () => {
  await layWarmMaven(workspace);
  const kotlin = 'harbor-core/src/main/kotlin/dev/harbor/core/Old Quay.kt';
  workspace.lay({ [kotlin]: 'package dev.harbor.core\n\nval quay = missing\n' });
  const first = await workspace.call('mvnBuild', { module: 'harbor-tides' });
  expect(first.exit).not.toBe(0);
  expect(first.data.findings, first.text).toEqual([
    { severity: 'error', path: kotlin, line: 3, column: 12, message: expect.stringMatching(/unresolved reference/i) },
  ]);

  const java = 'harbor-core/src/main/java/dev/harbor/core/Quay.java';
  workspace.lay({ [kotlin]: '', [java]: 'package dev.harbor.core;\nclass Quay { int depth = missing; }\n' });
  const second = await workspace.call('build', { module: 'harbor-core' });
  expect(
    second.data.findings.filter(({ severity }) => severity === 'error'),
    second.text,
  ).toEqual([
    {
      severity: 'error',
      path: java,
      line: 2,
      column: 26,
      message: expect.stringMatching(/cannot find symbol\s+symbol: +variable missing/),
    },
  ]);

  await workspace.must('delete', { path: java });
  await workspace.must('devTask', { task: 'Make BerthTest pass', runTests: true });
  expect(workspace.read('harbor-core/target/surefire-reports/dev.harbor.core.BerthTest.txt')).toContain(
    'Tests run: 1, Failures: 0',
  );
});

test('a build that lacks a package fails, and names the setting for the network', async () => {
  layMaven(workspace);
  const { exit, text } = await workspace.call('mvnBuild', {
    module: 'harbor-core',
    goals: 'clean test',
    skipTests: false,
  });
  expect(exit).not.toBe(0);
  expect(text).toContain('coding.network');
  expect(text).toContain('mvn -B -pl harbor-core -am clean test\n');
});

testWith('cargo', 'bwrap')("a crate's errors come back from cargo", async () => {
  layMaven(workspace);
  workspace.lay({ 'harbor-cli/src/main.rs': 'fn main() {\n    missing();\n}\n' });
  const { data, text } = await workspace.call('build', { module: 'harbor-cli' });
  expect(data.findings, text).toMatchObject([
    { severity: 'error', path: 'harbor-cli/src/main.rs', line: 2, column: 5 },
  ]);
});
