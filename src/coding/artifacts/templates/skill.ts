import { stringify } from 'yaml';
import { harmless, quote } from '../../../text/text.ts';
import type { Draft } from '../draft.ts';
import { namesOf } from '../names.ts';

interface SkillRequest {
  name: string;
  description: string;
  triggers?: string[] | undefined;
  tools?: string[] | undefined;
}

/** A new skill. By default it goes into the folder where agents look for a workspace's skills. */
export function skill(
  { name, description, triggers = [], tools = [] }: SkillRequest,
  shelf = '.agents/skills',
): Draft & { folder: string } {
  const folder = `${shelf}/${name}`;
  const allowed = tools.length > 0 ? stringify({ 'allowed-tools': tools.join(' ') }, { lineWidth: 0 }) : '';
  const occasions = triggers.map((trigger) => `- The user says something like ${quote(trigger)}.`);
  // A JSON string is valid YAML, and always fits on one line. Biome's formatter requires the empty line.
  const content = `---

${stringify({ name })}description: ${harmless(JSON.stringify(description))}
${allowed}---

# ${namesOf(name).title}

## When to use it

${occasions.join('\n') || '- The task fits the description.'}

## Steps

1. Look first, and find what the task needs.
2. Take one step at a time, and read each reply.
3. Check the result, and report it with its evidence.
`;
  return {
    folder,
    files: [{ path: `${folder}/SKILL.md`, content }],
    next: 'Put your own steps in it, then check it with coding_validate.',
  };
}
