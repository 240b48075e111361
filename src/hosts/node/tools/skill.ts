import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { advise, flag } from '../../../contracts/advice.ts';
import { messageOf, SurefootError } from '../../../contracts/errors.ts';
import { causeOf } from '../../../system/files.ts';
import { writeOutput } from '../../../system/output-file.ts';
import { PACKAGE_ROOT } from '../../../system/package.ts';
import { quote } from '../../../text/text.ts';
import { spell } from '../../../tools/spell.ts';
import { defineTool } from '../../../tools/tool.ts';

const NAMES = ['claude', 'codex', 'copilot', 'cursor', 'gemini', 'opencode'] as const;

/** The folder that holds an agent's `skills`, in the user's home and in a project. `sign` shows that it is installed. */
const AGENTS: Record<(typeof NAMES)[number], { user: string; project: string; sign?: string }> = {
  claude: { user: '.claude', project: '.claude' },
  codex: { user: '.agents', project: '.agents', sign: '.codex' },
  copilot: { user: '.copilot', project: '.github' },
  cursor: { user: '.cursor', project: '.cursor' },
  gemini: { user: '.gemini', project: '.gemini' },
  opencode: { user: '.config/opencode', project: '.opencode' },
};
const SKILLS = ['surefoot', 'surefoot-coding'];

const parameters = z.strictObject({
  agents: z.array(z.enum(NAMES)).optional(),
  project: z.boolean().optional().describe('for the current folder alone, not for the user'),
  dir: z.string().min(1).optional().describe('into this folder of skills, for any other agent'),
});

export const skillInstall = defineTool({
  id: 'skill_install',
  description:
    "Install Surefoot's skills for a coding agent that has a shell. Not needed where these tools are at hand.",
  parameters,
  pack: 'machine',
  risk: 'dangerous',
  permissions: ['machine', 'files'],
  commands: [
    spell(
      parameters,
      'skill install [AGENT…]',
      `Install the skills for ${NAMES.join(', ')}; by default for those found`,
      {
        agents: 'AGENT',
      },
    ),
  ],

  async execute({ agents = [], project, dir }, { env, files, permit }) {
    const home = env.HOME || homedir();
    const found = NAMES.filter((name) => existsSync(join(home, AGENTS[name].sign ?? AGENTS[name].user)));
    const chosen = agents.length > 0 || dir ? agents : found;
    const places = chosen.map((name) => join(project ? AGENTS[name].project : join(home, AGENTS[name].user), 'skills'));
    if (dir) places.push(dir);
    if (places.length === 0) {
      throw new SurefootError('usage', 'found no coding agent on this machine', {
        next: advise`Name one of ${NAMES.join(', ')}, or give its folder of skills with ${flag('dir')}.`,
      });
    }
    const subject = `installing the skill in ${places.map((place) => quote(place)).join(', ')}`;
    await permit({ action: 'install skill', danger: { subject, does: "change an agent's instructions" } });
    const folders = await Promise.all(
      [...new Set(places)].flatMap((place) =>
        SKILLS.map((skill) => files.writable(join(place, `${skill}/`)).catch(adviseDir)),
      ),
    );
    return { exit: 0, lines: (await Promise.all(folders.map(copyTo))).flat(), data: { folders } };
  },
});

/** A file that differs may hold the user's own edits, so it is set aside. */
async function copyTo(folder: string): Promise<string[]> {
  const lines = [`installed in ${folder}`];
  try {
    const source = join(PACKAGE_ROOT, 'skills', basename(folder));
    for (const name of await readdir(source)) {
      const [file, ours] = [join(folder, name), await readFile(join(source, name), 'utf8')];
      const theirs = existsSync(file) ? await readFile(file) : undefined;
      if (theirs && theirs.toString() !== ours) {
        await writeOutput(`${file}.old`, (draft) => writeFile(draft, theirs));
        lines.push(`  the ${name} that was there is now ${name}.old`);
      }
      await writeOutput(file, (draft) => writeFile(draft, ours));
    }
    return lines;
  } catch (error) {
    return adviseDir(`cannot install in ${quote(folder)}: ${causeOf(error)}`);
  }
}

function adviseDir(cause: unknown): never {
  throw new SurefootError('failed', messageOf(cause), { next: advise`Give another ${flag('dir')}.` });
}
