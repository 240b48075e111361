import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { layMaven, layWarmMaven, MAVEN_MS } from './maven.js';
import { testWith, useWorkspace } from './support.js';

const workspace = useWorkspace();

const WEATHER = {
  type: 'plugin',
  pluginName: 'harbor-weather',
  domain: 'weather',
  toolMethod: 'forecast',
  toolDescription: 'Says "rain" for $5 */ \\ <or>\f\nnot',
  write: true,
};
const FOLDER = 'harbor-plugins/harbor-weather';
const POM = `${FOLDER}/pom.xml`;
const MANIFEST = `${FOLDER}/src/main/resources/META-INF/plugin.json`;
const MOUNT = `${FOLDER}/src/main/kotlin/dev/harbor/weather/config/WeatherAutoConfiguration.kt`;
const EXECUTOR = `${FOLDER}/src/main/kotlin/dev/harbor/weather/tools/WeatherToolExecutor.kt`;
const CONTRACT = 'harbor-core/src/main/kotlin/dev/harbor/core/tools/ToolExecutor.kt';

const change = (path, from, to) => workspace.lay({ [path]: workspace.read(path).replace(from, to) });
const validate = (path = FOLDER) => workspace.call('validate', { type: 'plugin', path });

/** How many tests of each class passed, by Maven's own reports. */
function passedIn(module) {
  const folder = `${module}/target/surefire-reports`;
  const reports = readdirSync(join(workspace.root, folder)).filter((name) => name.endsWith('.txt'));
  const passed = (name) =>
    Number(/Tests run: (\d+), Failures: 0, Errors: 0, Skipped: 0/.exec(workspace.read(`${folder}/${name}`))?.[1]);
  return Object.fromEntries(reports.map((name) => [name.split('.').at(-2), passed(name)]));
}

testWith('bwrap', 'mvn')(
  'a scaffolded plugin validates, and builds and passes its tests before it is registered',
  async () => {
    await layWarmMaven(workspace);
    // The scaffold must follow the repository's interface, whatever it has.
    change(CONTRACT, /}\s*$/, '\n    suspend fun moor(berth: Berth)\n\n    fun help() = domain\n}\n');
    change(CONTRACT, /^package .*/, '$&\n\nimport dev.harbor.core.Berth');
    const { text } = await workspace.must('scaffold', { ...WEATHER, toolMethod: 'in' });
    expect(text).toContain('add <module>harbor-weather</module> to the <modules> of harbor-plugins/pom.xml');
    expect(text).toContain('still TODO: moor.');
    expect((await validate()).data.findings).toEqual([]);
    await workspace.must('mvnBuild', { module: 'harbor-weather', goals: 'test', skipTests: false });
    expect(passedIn(FOLDER)).toEqual({ WeatherToolExecutorTest: 2 });
  },
  MAVEN_MS,
);

testWith('bwrap', 'mvn')(
  'each flow builds and passes its tests',
  async () => {
    await layWarmMaven(workspace);
    const flows = [
      ['b4-cli-command', 'moor'],
      ['agent-tool', 'link-check'],
      ['test-class', 'BerthService'],
      ['test-class', 'tally'],
    ];
    for (const [type, name] of flows) await workspace.must('scaffoldFlow', { type, name });
    const { text, data } = await workspace.must('scaffoldFlow', {
      type: 'rest-endpoint',
      name: 'ship-log',
      verify: true,
    });
    expect(text).toContain('2 tests passed');
    expect(workspace.read(data.files[0].path)).toContain('@RestController');
    await workspace.must('mvnBuild', { module: 'harbor-web', goals: 'test', skipTests: false });
    expect(passedIn('harbor-web')).toMatchObject({
      MoorCommandTest: 2,
      LinkCheckToolExecutorTest: 2,
      BerthServiceTest: 1,
      TallyTest: 1,
      ShipLogControllerTest: 2,
    });
  },
  MAVEN_MS,
);

test("the fixture's own plugin is valid, and a module that is none is not", async () => {
  layMaven(workspace);
  expect((await validate('harbor-plugins/harbor-tides')).data.findings).toEqual([]);
  expect((await validate('harbor-web')).text).toContain('its parent must be the PDK');
});

test.each([
  [POM, 'harbor-pdk<', 'harbor<', `${POM}:4`, 'must be the PDK'],
  [POM, /1\.4\.0(<\/version>\n<\/project>)/, `\${revision}$1`, `${POM}:11`, 'must be literal'],
  [POM, '</parent>', '', POM, 'not valid XML'],
  ['harbor-pdk/pom.xml', 'harbor-core<', 'other<', POM, 'needs the dependency dev.harbor:harbor-core'],
  ['harbor-pdk/pom.xml', 'spring-boot-autoconfigure', 'other', POM, 'spring-boot-autoconfigure'],
  [MANIFEST, '"harbor-weather"', '"weather"', `${MANIFEST}:2`, 'name must be "harbor-weather"'],
  [MANIFEST, '1.4.0', 'latest', `${MANIFEST}:3`, 'literal version'],
  [MANIFEST, '[]', '[,', `${MANIFEST}:5`, 'not valid JSON'],
  [MANIFEST, '.config.', '.other.', `${MANIFEST}:7`, 'declares no class'],
  [MOUNT, ' : ToolMount', ' /* : ToolMount */', `${MOUNT}:10`, 'does not implement ToolMount'],
  [EXECUTOR, 'fun execute', 'fun perform', `${EXECUTOR}:6`, 'does not implement fun execute('],
  [EXECUTOR, '= "weather"', '= ""', `${EXECUTOR}:7`, 'domain is empty'],
  [EXECUTOR, ' : ToolExecutor', '', POM, 'implements ToolExecutor'],
])('validate finds a fault in %s: %s', async (path, from, to, place, message) => {
  layMaven(workspace);
  await workspace.must('scaffold', WEATHER);
  change(path, from, to);
  const { exit, lines } = await validate();
  expect(exit).not.toBe(0);
  expect(lines.filter((line) => line.startsWith(`${place}:`)).join('\n'), lines.join('\n')).toContain(message);
});

test('with no folder for plugins, it names the line that only the user can add', async () => {
  layMaven(workspace);
  rmSync(join(workspace.root, 'harbor-plugins'), { recursive: true });
  rmSync(join(workspace.root, 'VERSION'));
  change('harbor-pdk/pom.xml', /<dependencies>.*<\/dependencies>/s, '');
  const root = workspace.read('pom.xml');
  const { text } = await workspace.must('scaffold', { ...WEATHER, basePackage: 'org.acme.sky' });
  expect(text).toContain('the user must add <module>harbor-weather</module> to the <modules> of pom.xml');
  expect(text).toContain('harbor-weather/src/main/kotlin/org/acme/sky/tools/WeatherToolExecutor.kt');
  expect(workspace.read('pom.xml')).toBe(root);
  expect(workspace.read('harbor-weather/pom.xml')).toMatch(/harbor-pdk<\/artifactId>\s*<version>1\.4\.0.*harbor-core/s);
  expect((await validate('harbor-weather')).data.findings).toEqual([]);
});

test('what cannot be scaffolded is said, and nothing is written', async () => {
  layMaven(workspace);
  const refusal = async (tool, input) => {
    const before = workspace.state();
    const { exit, text } = await workspace.call(tool, input);
    expect(exit).not.toBe(0);
    expect(workspace.state()).toEqual(before);
    return text;
  };
  expect(await refusal('scaffold', { ...WEATHER, basePackage: '@acme' })).toContain('not a Kotlin package');
  expect(await refusal('scaffold', { ...WEATHER, pluginName: 'harbor-web' })).toContain('module harbor-web already');
  rmSync(join(workspace.root, CONTRACT));
  expect(await refusal('scaffold', WEATHER)).toContain('no interface ToolExecutor');
  change('harbor-pdk/pom.xml', 'harbor-pdk', 'harbor-kit');
  expect(await refusal('scaffold', WEATHER)).toContain('has no PDK');
  change('harbor-web/pom.xml', 'spring-web', 'other');
  expect(await refusal('scaffoldFlow', { type: 'rest-endpoint', name: 'log' })).toContain('spring-web');
});
