import { posix } from 'node:path';
import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import { defineCodingTool, pathSchema } from '../tool.ts';
import type { NewFile } from '../workspace/gate.ts';
import { showDraft, writeDraft } from './draft.ts';
import { clone, skeleton } from './example/clone.ts';
import { type Example, readExample } from './example/example.ts';
import { type ExampleNames, survey, TRAITS } from './example/survey.ts';
import { artifactNameSchema, identifierSchema, namesOf, packageSchema, slugSchema } from './names.ts';

const pair = z
  .string()
  .max(400)
  .regex(/^[\w@$][\w@$./-]*=[\w@$][\w@$./-]*$/, 'must be Old=New')
  .refine((text) => !text.includes('..'), 'must be Old=New');

export const scaffoldFromExample = defineCodingTool({
  name: 'scaffoldFromExample',
  description:
    'Clone a file or a folder, TypeScript or Kotlin, under new names: identifiers, imports and paths. With only a path ' +
    'it shows the names that it found. Usually a new stem is enough. Not for renaming in place.',
  parameters: z.strictObject({
    path: pathSchema,
    stem: artifactNameSchema
      .optional()
      .describe('the word that its names share, as Seo in SeoService; the others follow it'),
    className: identifierSchema.optional(),
    basePackage: packageSchema.optional(),
    domain: identifierSchema.optional(),
    toolMethod: identifierSchema.optional(),
    artifactId: slugSchema.optional(),
    pluginName: slugSchema.optional(),
    renames: z.array(pair).max(100).optional().describe('Old=New, which wins; Old=Old keeps a name'),
    write: z.boolean().optional().describe('write the clone beside the example; else it is only shown'),
  }),
  risk: 'act',
  timeoutMs: () => 60_000,
  async execute({ path, renames = [], write, ...traits }, context) {
    const example = await readExample(path, context);
    const found = survey(example);
    if (renames.length > 0 || TRAITS.some((trait) => traits[trait])) {
      const explicit = renames.map((text) => text.split('=') as [string, string]);
      const draft = { files: apart(clone(example, found, { ...traits, explicit }), example, traits) };
      return write ? writeDraft(draft, context.workspace) : showDraft(draft);
    }
    if (write) throw new SurefootError('usage', 'there is nothing to rename', { next: 'Give a stem, or renames.' });
    const shown = showDraft({ files: skeleton(example, found) }, 'Give a new stem, or any of these, to clone them:');
    const lines = TRAITS.flatMap((trait) =>
      found.traits[trait] ? `${trait}: ${quote(found.traits[trait], 200)}` : [],
    );
    return { ...shown, lines: [...shown.lines, ...lines], data: { found: found.traits, ...shown.data } };
  },
});

/** Gives the clone another path if no rename has changed it, since it would otherwise overwrite the example. */
function apart(files: NewFile[], { path: root, isFolder, files: originals }: Example, traits: ExampleNames): NewFile[] {
  if (!files.some(({ path }) => originals.some((original) => original.path === path))) return files;
  const name = traits.pluginName ?? traits.artifactId ?? (traits.stem && namesOf(traits.stem).kebab);
  if (isFolder && name && name !== posix.basename(root))
    return files.map((file) => ({ ...file, path: posix.join(root, '..', name, file.path.slice(root.length)) }));
  throw new SurefootError('usage', `the clone would have the example's own path, ${quote(root, 200)}`, {
    next: 'Give its name a new one in renames, as Old=New.',
  });
}
