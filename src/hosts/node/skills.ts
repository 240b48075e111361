// Finds skills: folders with a SKILL.md, in the Agent Skills format.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import type { Skill } from '../../agent/context/provider.ts';
import { entriesOf, parseSkillFile, toolIdOf } from '../../agent/skill-file.ts';
import { messageOf } from '../../contracts/errors.ts';
import { parseSite } from '../../guardrails/sites.ts';
import { PACKAGE_ROOT } from '../../system/package.ts';
import { isWithin } from '../../system/paths.ts';
import { shorten, tidy } from '../../text/text.ts';
import { filesAt } from './files.ts';

const MAX_BYTES = 256 * 1024;
const MAX_SKILLS = 200;
const MAX_FILES = 50;
const MAX_DEPTH = 3;
/** Entries such as `Read` and `Bash(git:*)` are for other agents. */
const OUR_KIND_OF_ID = /^[a-z][a-z\d]*_(\w+\*?|\*)$/;

/**
 * Reads the user's skills. A run with the coding pack has a `workspace`, and also gets our coding skills and the
 * workspace's. Of two with one name, the first wins. A skill that cannot be read is left out, and `complain` is told
 * why.
 */
export async function readSkills(
  { home, workspace }: { home: string; workspace?: string | undefined },
  complain: (message: string) => void,
): Promise<Skill[]> {
  const skills = new Map<string, Skill>();
  const take = async (folder: string, { isUsers = false, within = '' } = {}) => {
    const file = join(folder, 'SKILL.md');
    try {
      if (!existsSync(file)) return;
      if (within && ![folder, file].every((path) => isWithin(realpathSync(within), realpathSync(path))))
        throw new Error('it is a link that leads out of the workspace');
      const skill = await skillIn(folder, isUsers);
      if (skills.has(skill.name)) throw new Error('an earlier one has its name');
      if (skill.text) skills.set(skill.name, skill);
    } catch (error) {
      complain(`the skill in ${file} is left out: ${messageOf(error)}`);
    }
  };
  const foldersIn = (folder: string) => {
    try {
      const names = existsSync(folder) ? readdirSync(folder).sort() : [];
      return names.slice(0, MAX_SKILLS).map((name) => join(folder, name));
    } catch (error) {
      complain(`the skills in ${folder} are left out: ${messageOf(error)}`);
      return [];
    }
  };

  for (const folder of foldersIn(join(home, 'skills'))) await take(folder, { isUsers: true });
  if (!workspace) return [...skills.values()];
  await take(join(PACKAGE_ROOT, 'skills', 'surefoot-coding'));
  // `skill install --project` puts ours there, and one of them is for agents that have a shell in place of our tools.
  const isOurs = (folder: string) => /^surefoot(-coding)?$/.test(basename(folder));
  for (const folder of foldersIn(join(workspace, '.agents', 'skills')))
    if (!isOurs(folder)) await take(folder, { within: workspace });
  return [...skills.values()];
}

async function skillIn(folder: string, isUsers: boolean): Promise<Skill> {
  const read = (path: string) => filesAt(folder).readText(path, MAX_BYTES);
  const { fields, body, error } = parseSkillFile(await read('SKILL.md'));
  if (error && !error.isMended)
    throw new Error(`line ${error.line}: ${error.message}. Put a value in quotes if it holds ": " or starts with "*".`);
  const sites = entriesOf(fields.sites);
  for (const pattern of sites) parseSite(pattern);
  const tools = entriesOf(fields['allowed-tools'])
    .map(toolIdOf)
    .filter((id) => OUR_KIND_OF_ID.test(id));
  return {
    name: shorten(tidy(String(fields.name || basename(folder))), 64),
    description: shorten(tidy(String(fields.description ?? '')), 1024),
    sites,
    text: body,
    isNotes: isUsers && (sites.length > 0 || tools.length === 0),
    allowedTools: tools.length > 0 ? tools : undefined,
    files: filesIn(folder).slice(0, MAX_FILES),
    read,
  };
}

/** Links are not followed, so that a skill shows nothing that lies outside it. */
function filesIn(folder: string, within = '', depth = 1): string[] {
  return readdirSync(join(folder, within), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(within, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules' || path === 'SKILL.md') return [];
    if (entry.isDirectory()) return depth < MAX_DEPTH ? filesIn(folder, path, depth + 1) : [];
    return entry.isFile() ? path : [];
  });
}
