// Validates a skill against the Agent Skills format. What our own loader tolerates is at most a warning.
import { basename, dirname, posix } from 'node:path';
import { z } from 'zod';
import { entriesOf, parseSkillFile, toolIdOf } from '../../../agent/skill-file.ts';
import { SurefootError } from '../../../contracts/errors.ts';
import { quote } from '../../../text/text.ts';
import type { Finding } from '../../findings.ts';
import type { CodingContext } from '../../tool.ts';
import { splitLines } from '../../workspace/text.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { CheckReport } from '../kit.ts';
import { slugSchema } from '../names.ts';
import { checkSkillBody, noSuchTool } from './skill-body.ts';

/** The largest skill that Surefoot's agent loads. */
const MAX_CHARS = 256 * 1024;

const text = (max: number) =>
  z
    .string({ error: ({ input }) => (input == null ? 'is missing' : 'must be text') })
    .refine((given) => given.trim() !== '', 'must not be empty')
    .refine((given) => [...given].length <= max, `may have at most ${max} characters`);

const FIELDS: Record<string, z.ZodType> = {
  name: text(64).pipe(slugSchema),
  description: text(1024),
  license: text(MAX_CHARS).optional(),
  compatibility: text(500).optional(),
  metadata: z.record(z.string(), z.unknown(), 'must be a mapping').optional(),
  'allowed-tools': z.union([z.string(), z.array(z.string())], 'must be tool ids with spaces between them').nullish(),
  /** Surefoot's extension to the format. */
  sites: z.unknown().optional(),
};

export async function checkSkill(given: string, { workspace }: CodingContext): Promise<CheckReport> {
  const path = workspace.stat(given).isDirectory() ? posix.join(given, 'SKILL.md') : given;
  const file = workspace.read(path);
  if (file.text.length > MAX_CHARS)
    throw new SurefootError('refused', `${quote(path, 200)} is too large for a skill`, {
      next: 'Move most of it into files beside it.',
    });
  const findings: Finding[] = [];
  const add = (severity: Finding['severity'], line: number, message: string) =>
    findings.push({ severity, path, line, message });
  if (basename(path) !== 'SKILL.md') add('error', 1, 'it is found only if it is named SKILL.md');
  if (file.bom) add('warning', 1, 'some agents do not read a skill that starts with a byte order mark');

  const { hasFrontMatter, fields, lines, body, error } = parseSkillFile(file.text);
  const lineOf = (key: string) => (Object.hasOwn(lines, key) ? Number(lines[key]) : 1);
  if (!hasFrontMatter)
    add('error', 1, 'it must start with front matter: name and description, between two lines of ---');
  if (error?.isMended) add('warning', error.line, 'the description is not valid YAML: put it in quotes');
  else if (error) add('error', error.line, error.message);
  if (!hasFrontMatter || error?.isMended === false) return { findings };

  for (const [key, schema] of Object.entries(FIELDS)) {
    const [issue] = schema.safeParse(fields[key]).error?.issues ?? [];
    if (issue) add('error', lineOf(key), `${key} ${issue.message}`);
  }
  for (const key of Object.keys(fields).filter((each) => !Object.hasOwn(FIELDS, each)))
    add('warning', lineOf(key), `${quote(key, 60)} is no key of the format: put it under metadata`);
  const folder = basename(dirname(workspace.find(path)));
  if (typeof fields.name === 'string' && fields.name !== folder)
    add('error', lineOf('name'), `name must be that of its folder, ${quote(folder, 80)}`);

  const allowed = fields['allowed-tools'];
  if (Array.isArray(allowed) || /,/.test(String(allowed).replace(/\([^()]*\)/g, '')))
    add('warning', lineOf('allowed-tools'), 'allowed-tools should have only spaces between its tools');
  for (const message of await unknownTools(entriesOf(allowed), workspace))
    add('error', lineOf('allowed-tools'), message);
  if (!body) add('warning', splitLines(file.text.trimEnd()).length, 'it has no instructions');
  // The body is the end of the file, so its first line is found by counting back.
  const firstLine = splitLines(file.text.trimEnd()).length - body.split('\n').length + 1;
  return { findings: [...findings, ...(await checkSkillBody(path, body, firstLine, workspace))] };
}

/** A message for each entry of `allowed-tools` that names no tool. */
export async function unknownTools(entries: string[], { host }: Workspace): Promise<string[]> {
  const ids = Object.values(await host.toolIds()).flat();
  const exists = (id: string) =>
    ids.some((each) => (id.endsWith('*') ? each.startsWith(id.slice(0, -1)) : each === id));
  return entries
    .filter((entry) => !exists(toolIdOf(entry)))
    .slice(0, 20)
    .map((entry) => noSuchTool(toolIdOf(entry), ids, entry));
}
