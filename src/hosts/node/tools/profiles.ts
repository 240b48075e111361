import { z } from 'zod';
import { advise, flag } from '../../../contracts/advice.ts';
import { SurefootError } from '../../../contracts/errors.ts';
import { EXIT } from '../../../contracts/verdicts.ts';
import { quote } from '../../../text/text.ts';
import { worded } from '../../../tools/reply.ts';
import { spell } from '../../../tools/spell.ts';
import { defineTool, type Result, type ToolContext } from '../../../tools/tool.ts';
import { homeFolder } from '../home.ts';
import { describeHolder, inUse, listProfiles, removeProfile } from '../profiles.ts';

const HOW_TO_MAKE = advise`Give ${flag('profile')} NAME on the first command of a session to make one.`;

const listing = z.strictObject({ do: z.literal('list') });
const removing = z.strictObject({ do: z.literal('remove'), name: z.string().min(1) });

export const machineProfiles = defineTool({
  id: 'machine_profiles',
  description:
    'List the named browser profiles, or remove one with its sign-ins. Not for signing out of one site: use browser_clear.',
  parameters: z.discriminatedUnion('do', [listing, removing]),
  pack: 'machine',
  risk: 'dangerous',
  permissions: ['machine'],
  commands: [
    spell(listing, 'profile', 'List the named profiles'),
    spell(listing, 'profile list', 'The same as profile'),
    spell(removing, 'profile remove NAME', 'Delete a profile, with its sign-ins'),
  ],
  execute: async (parameters, context) => (parameters.do === 'list' ? list(context) : remove(parameters.name, context)),
});

function list({ env }: ToolContext): Result {
  const profiles = listProfiles(homeFolder(env));
  const lines = profiles.map(
    ({ name, holder, lastUsed }) =>
      `${name}: ${holder ? `in use by ${describeHolder(holder)}` : `last used ${lastUsed.toISOString().slice(0, 10)}`}`,
  );
  return {
    exit: EXIT.ok,
    ...worded(lines.length > 0 ? lines : [advise`There is no profile. ${HOW_TO_MAKE}`]),
    data: {
      profiles: profiles.map(({ name, path, lastUsed, holder }) => ({
        name,
        path,
        lastUsed: lastUsed.toISOString(),
        inUse: holder !== undefined,
        session: holder?.session,
        pid: holder?.pid,
      })),
    },
  };
}

async function remove(name: string, { env, deadline, permit }: ToolContext): Promise<Result> {
  const home = homeFolder(env);
  const profiles = listProfiles(home);
  const profile = profiles.find((each) => each.name === name);
  if (!profile) {
    throw new SurefootError('refused', `there is no profile ${quote(name, 80)}`, {
      next: profiles.length > 0 ? `There are: ${profiles.map((each) => each.name).join(', ')}.` : HOW_TO_MAKE,
    });
  }
  if (profile.holder && !profile.holder.isClosing) throw inUse(name, profile.holder);
  const danger = { subject: `removing the profile "${name}"`, does: 'delete its sign-ins and history for good' };
  await permit({ action: 'profile remove', danger });
  await removeProfile(home, name, deadline);
  return { exit: EXIT.ok, lines: [`removed the profile "${name}"`], data: { removed: name } };
}
