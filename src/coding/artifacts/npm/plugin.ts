// A new TypeScript plugin. Its manifests and types come from the example plugin, which CI builds and runs.
import { join, relative, sep } from 'node:path';
import { SurefootError } from '../../../contracts/errors.ts';
import { checkDescription } from '../../../plugins/description.ts';
import { checkManifest, MANIFEST } from '../../../plugins/manifest.ts';
import { PACKAGE_ROOT } from '../../../system/package.ts';
import { entryAt, treeAt } from '../../../system/paths.ts';
import { quote } from '../../../text/text.ts';
import { parseScript } from '../../syntax.ts';
import type { CodingContext } from '../../tool.ts';
import type { NewFile } from '../../workspace/gate.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { contentAsText, type Draft } from '../draft.ts';
import { clone } from '../example/clone.ts';
import { type Example, exampleFile, isBuildOutput } from '../example/example.ts';
import { survey } from '../example/survey.ts';
import { type PluginRequest, requestedTool } from '../kit.ts';
import { Mounts } from './mounts.ts';
import { adapterTemplate, blankTemplate, type PluginSources, singleQuoted } from './plugin-templates.ts';

const EXAMPLE = 'seo-plugin';
const ENTRY = 'src/index.ts';
const TYPES = 'src/surefoot.ts';

export async function draftNpmPlugin(request: PluginRequest, { workspace }: CodingContext): Promise<Draft> {
  const { pluginName, basePackage, pdkVersion } = request;
  const name = basePackage ? `${basePackage.replace(/^@?/, '@')}/${pluginName}` : pluginName;
  const { files, description, tool } = await startingPoint(request, workspace);
  const changed = (fields: object) => (json: string) =>
    `${JSON.stringify({ ...JSON.parse(json), ...fields }, null, 2)}\n`;
  const edits: Record<string, (text: string) => string> = {
    [MANIFEST](json) {
      const manifest = changed({ name, description })(json);
      const [wrong] = checkManifest(manifest).flaws ?? [];
      if (wrong)
        throw new SurefootError('usage', `basePackage and pluginName make ${quote(name)}, but a ${wrong.message}`);
      return manifest;
    },
    'package.json': changed({ name, engines: { surefoot: `>=${pdkVersion}` } }),
  };
  const path = `plugins/${pluginName}`;
  return {
    files: files.map((file) => ({
      path: `${path}/${file.path}`,
      content: edits[file.path]?.(contentAsText(file.content) ?? '') ?? file.content,
    })),
    next: `Put your own code in src/index.ts and test/. Then use coding_tryPlugin with the path ${path} and the tool ${tool}.`,
  };
}

/** The files by their paths in the plugin's folder, and the tool by which the plugin is tried. */
async function startingPoint(request: PluginRequest, workspace: Workspace) {
  const { pluginName, template } = request;
  if (template === 'adapter') {
    const description = request.toolDescription ?? 'Lets fill and select set one more kind of control.';
    return { files: withSources(adapterTemplate(pluginName)), description, tool: 'page_act' };
  }
  const { domain, toolMethod, toolDescription: description } = requestedTool(request);
  const tool = `${domain}_${toolMethod}`;
  await checkToolId(tool, description, workspace);
  if (template === 'blank') return { files: withSources(blankTemplate(tool, description)), description, tool };
  const example = examplePlugin();
  const renamed = insideFolder(clone(example, survey(example), { stem: domain, pluginName, domain, toolMethod }));
  // The description goes in after the renaming, which must not change it.
  const files = renamed.map(({ path, content }) => ({
    path,
    content: path === ENTRY ? described(contentAsText(content) ?? '', description) : content,
  }));
  return { files, description, tool };
}

async function checkToolId(id: string, description: string, workspace: Workspace): Promise<void> {
  const tool = { id, description, parameters: { type: 'object' }, risk: 'read', run: 'function:' };
  const [flaw] = checkDescription(JSON.stringify({ tools: [tool] })).flaws ?? [];
  if (flaw)
    throw new SurefootError(
      'usage',
      `domain and toolMethod make ${quote(id)}, but ${flaw.message.replace('tools[0].', 'an ')}`,
    );
  if ((await workspace.host.toolIds()).own.includes(id))
    throw new SurefootError('usage', `there is a tool ${id} already`, { next: 'Give another domain or toolMethod.' });
}

const insideFolder = (files: NewFile[]): NewFile[] =>
  files.map(({ path, content }) => ({ path: path.slice(path.indexOf('/') + 1), content }));

function withSources({ entry, test }: PluginSources): NewFile[] {
  const files = examplePlugin().files.map(({ path, bytes }) => ({ path, content: bytes }));
  const shared = insideFolder(files).filter(({ path }) => !path.includes('/') || path === TYPES);
  return [...shared, { path: ENTRY, content: entry }, { path: 'test/plugin.test.js', content: test }];
}

function examplePlugin(): Example {
  const folder = join(PACKAGE_ROOT, 'examples', EXAMPLE);
  const files = [...treeAt(folder, /^node_modules$/)].sort().flatMap((real) => {
    const inner = relative(folder, real).replaceAll(sep, '/');
    return entryAt(real)?.isFile() && !isBuildOutput(inner) ? exampleFile(`${EXAMPLE}/${inner}`, real) : [];
  });
  if (files.length > 0) return { path: EXAMPLE, isFolder: true, files };
  throw new SurefootError('failed', `this installation of Surefoot lacks examples/${EXAMPLE}`, {
    next: 'Install Surefoot again.',
  });
}

function described(source: string, description: string): string {
  const { start, end } = new Mounts(parseScript('index.ts', source).tree).nodeAt(['tools', 0, 'description']) ?? {};
  if (!start || !end) throw new Error("the example plugin's first tool has no description");
  return `${source.slice(0, start)}${singleQuoted(description)}${source.slice(end)}`;
}
