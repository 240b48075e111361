// The prompt: the system prompt, the history and the notes in it, all within one budget.
import { tokensOf } from '../../contracts/lines.ts';
import { type ToolSpec, untrusted } from '../../tools/for-models.ts';
import type { Notes } from '../events.ts';
import type { Prompt } from '../model.ts';
import { doubts } from './doubts.ts';
import { tokensIn, withNotes } from './exchanges.ts';
import { fit } from './fit.ts';
import { historyOf } from './history.ts';
import { page } from './page.ts';
import { plugins } from './plugins.ts';
import type { ContextProvider, Situation } from './provider.ts';
import { rules } from './rules.ts';
import { loadedSkill, siteSkills, skillList, taskSkills } from './skills.ts';
import { tabs } from './tabs.ts';

const PROVIDERS: ContextProvider[] = [
  rules,
  skillList,
  taskSkills,
  loadedSkill,
  siteSkills,
  plugins,
  tabs,
  page,
  doubts,
];
/** The tools and the rules may take nearly all of a small context, and the model must still see its last result. */
const MIN_HISTORY_TOKENS = 600;

/**
 * `tokens` is an estimate, on the high side. `notes` are what the last turn has gained. They must be stored with the
 * reply, so that the next prompt begins with this one.
 */
export async function promptOf(
  given: Omit<Situation, 'showsPage'>,
  tools: ToolSpec[],
  budget: number,
): Promise<{ prompt: Prompt; tokens: number; notes: Notes }> {
  const providers = PROVIDERS.filter((each) => each !== plugins || given.hasProviders);
  const parts = [];
  for (const provider of providers.filter(({ place }) => place === 'start'))
    parts.push(await textOf(provider, { ...given, showsPage: false }, budget));
  const system = parts.filter(Boolean).join('\n');
  const fixed = tokensOf(system) + tokensOf(JSON.stringify(tools));

  const noting = providers.filter((provider) => provider.place === 'end');
  const reserved = noting.reduce((sum, { share }) => sum + share * budget, 0);
  const room = Math.max(MIN_HISTORY_TOKENS, budget - fixed - reserved);
  const history = () => historyOf(given.events, room, page.share * budget);
  const known = given.events.length;
  const { turns: past, showsPage, standing } = history();
  const notes: Notes = {};
  for (const provider of noting) {
    const before = standing[provider.name];
    const text = (await textOf(provider, { ...given, showsPage }, budget)) || (before && provider.withdrawal);
    // The page may have changed and changed back since it was last given.
    if (text && (text !== before || provider === page)) notes[provider.name] = text;
  }

  // A provider's read may have brought news, which belongs before the notes.
  const turns = withNotes(given.events.length > known ? history().turns : past, notes);
  return { prompt: { system, tools, turns }, tokens: Math.ceil(fixed + tokensIn(turns)), notes };
}

async function textOf(provider: ContextProvider, situation: Situation, budget: number): Promise<string> {
  const text = (await provider.provide(situation)).join('\n');
  return text && fit(provider.untrusted ? untrusted(text) : text, provider.share * budget);
}
