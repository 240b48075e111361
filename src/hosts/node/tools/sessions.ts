import { z } from 'zod';
import { advise, command } from '../../../contracts/advice.ts';
import { EXIT } from '../../../contracts/verdicts.ts';
import { worded } from '../../../tools/reply.ts';
import { spell } from '../../../tools/spell.ts';
import { defineTool } from '../../../tools/tool.ts';
import { homeFolder } from '../home.ts';
import { listSessions, type SessionSummary } from '../sessions.ts';

const ANSWER_MS = 1500;

const parameters = z.strictObject({});

export const sessionList = defineTool({
  id: 'session_list',
  description: "List this machine's named sessions, with their browsers and pages. Not for the tabs of this session.",
  parameters,
  pack: 'machine',
  risk: 'read',
  permissions: ['machine'],
  commands: [
    spell(parameters, 'session', 'List the sessions, with their browsers and pages'),
    spell(parameters, 'session list', 'The same as session'),
  ],

  async execute(_, { env, deadline, objection }) {
    const found = await listSessions(homeFolder(env), deadline.reserving(200).within(ANSWER_MS));
    const sessions = found.map((each) => (each.url && objection(each.url) ? { ...each, url: undefined } : each));
    const advice = sessions.some(({ state }) => state !== 'running')
      ? [advise`${command('doctor')} says how to clear up.`]
      : [];
    return {
      exit: EXIT.ok,
      ...worded(sessions.length > 0 ? [...sessions.map(lineOf), ...advice] : ['no session is running']),
      data: { sessions },
    };
  },
});

function lineOf({ name, state, attached, headed, browser, profile, proxy, url }: SessionSummary): string {
  const facts = [
    state,
    attached ? 'attached browser' : `${headed ? 'headed' : 'headless'} ${browser ?? 'browser'}`,
    profile && `profile "${profile}"`,
    proxy && `through ${proxy}`,
    url && `at ${url}`,
  ];
  return `${name}: ${facts.filter(Boolean).join(', ')}`;
}
