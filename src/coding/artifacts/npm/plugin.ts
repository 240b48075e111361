// A new plugin is the example plugin under other names.
import { join, relative, sep } from 'node:path';
import { SurefootError } from '../../../contracts/errors.ts';
import { checkDescription } from '../../../plugins/description.ts';
import { checkManifest, MANIFEST } from '../../../plugins/manifest.ts';
import { PACKAGE_ROOT } from '../../../system/package.ts';
import { entryAt, treeAt } from '../../../system/paths.ts';
import { harmless, quote } from '../../../text/text.ts';
import { parseScript } from '../../syntax.ts';
import type { CodingContext } from '../../tool.ts';
import { type Draft, textOf } from '../draft.ts';
import { clone } from '../example/clone.ts';
import { type Example, exampleFile, isBuildOutput } from '../example/example.ts';
import { survey } from '../example/survey.ts';
import type { PluginRequest } from '../kit.ts';
import { Mounts } from './mounts.ts';

const TEMPLATE = 'seo-plugin';

export async function plugin(request: PluginRequest, { workspace }: CodingContext): Promise<Draft> {
  const { pluginName, domain, toolMethod, toolDescription: description, basePackage, pdkVersion } = request;
  const id = `${domain}_${toolMethod}`;
  const name = basePackage ? `${basePackage.replace(/^@?/, '@')}/${pluginName}` : pluginName;
  const tool = { id, description, parameters: { type: 'object' }, risk: 'read', run: 'function:' };
  const [flaw] = checkDescription(JSON.stringify({ tools: [tool] })).flaws ?? [];
  if (flaw)
    throw new SurefootError(
      'usage',
      `domain and toolMethod make ${quote(id)}, but ${flaw.message.replace('tools[0].', 'an ')}`,
    );
  if ((await workspace.host.toolIds()).own.includes(id))
    throw new SurefootError('usage', `there is a tool ${id} already`, { next: 'Give another domain or toolMethod.' });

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
    'src/index.ts': (source) => described(source, description),
  };
  const example = template();
  // The caller's own words go in after the renaming, which must not touch them.
  const files = clone(example, survey(example), { stem: domain, pluginName, domain, toolMethod }).map((file) => {
    const edit = edits[file.path.slice(pluginName.length + 1)];
    return { ...file, path: `plugins/${file.path}`, content: edit?.(textOf(file.content) ?? '') ?? file.content };
  });
  return {
    files,
    next: `${id} does the example's SEO check until you change src/ and test/. Then use coding_build and coding_validate.`,
  };
}

function template(): Example {
  const folder = join(PACKAGE_ROOT, 'examples', TEMPLATE);
  const files = [...treeAt(folder, /^node_modules$/)].sort().flatMap((real) => {
    const inner = relative(folder, real).replaceAll(sep, '/');
    return entryAt(real)?.isFile() && !isBuildOutput(inner) ? exampleFile(`${TEMPLATE}/${inner}`, real) : [];
  });
  if (files.length > 0) return { path: TEMPLATE, isFolder: true, files };
  throw new SurefootError('failed', `this installation of Surefoot lacks examples/${TEMPLATE}`, {
    next: 'Install Surefoot again.',
  });
}

function described(source: string, description: string): string {
  const { start, end } = new Mounts(parseScript('index.ts', source).tree).nodeAt(['tools', 0, 'description']) ?? {};
  if (!start || !end) throw new Error("the example plugin's first tool has no description");
  const escaped = harmless(JSON.stringify(description)).slice(1, -1);
  const text = escaped.replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" })[found] ?? found);
  return `${source.slice(0, start)}'${text}'${source.slice(end)}`;
}
