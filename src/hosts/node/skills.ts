// The user's notes for the agent: `skills/NAME/SKILL.md` in the home, each with optional YAML front matter.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse, YAMLError } from 'yaml';
import type { Skill } from '../../agent/context/provider.ts';
import { messageOf } from '../../contracts/errors.ts';
import { parseSite } from '../../guardrails/sites.ts';
import { filesAt } from './files.ts';

const MAX_BYTES = 256 * 1024;

/** A skill that cannot be read is left out, and `complain` is told why. */
export async function readSkills(home: string, complain: (message: string) => void): Promise<Skill[]> {
  const folder = join(home, 'skills');
  const skills = [];
  for (const name of existsSync(folder) ? readdirSync(folder).sort() : []) {
    const file = join(folder, name, 'SKILL.md');
    try {
      if (existsSync(file)) skills.push(skillOf(name, await filesAt(folder).readText(file, MAX_BYTES)));
    } catch (error) {
      const hint = error instanceof YAMLError ? ' Put a value in quotes if it holds ": " or starts with "*".' : '';
      complain(`the skill in ${file} is left out: ${messageOf(error).replace(/:?\n.*/s, '.')}${hint}`);
    }
  }
  return skills.filter(({ text }) => text);
}

function skillOf(folderName: string, source: string): Skill {
  const [, front = '', text = ''] =
    /^\s*(?:---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$))?(.*)$/s.exec(source.replace(/\r\n?/g, '\n')) ?? [];
  const { name, description, sites } = parse(front, { logLevel: 'error' }) ?? {};
  const patterns = [sites ?? []].flat().flatMap((list) =>
    String(list)
      .split(/[\s,]+/)
      .filter(Boolean),
  );
  for (const pattern of patterns) parseSite(pattern);
  return {
    name: String(name || folderName),
    description: String(description ?? ''),
    sites: patterns,
    text: text.trim(),
  };
}
