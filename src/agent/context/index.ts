// The prompt: what the providers say around the history, all within one budget.
import { tokensOf } from '../../contracts/lines.ts';
import { type ToolSpec, untrusted } from '../../tools/for-models.ts';
import type { Prompt, Turn } from '../model.ts';
import { doubts } from './doubts.ts';
import { tokensIn } from './exchanges.ts';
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

/** `tokens` is an estimate, on the high side. */
export async function promptOf(
  given: Omit<Situation, 'showsPage'>,
  tools: ToolSpec[],
  budget: number,
): Promise<{ prompt: Prompt; tokens: number }> {
  const providers = PROVIDERS.filter((each) => each !== plugins || given.hasProviders);
  const placed = (place: ContextProvider['place']) => providers.filter((each) => each.place === place);
  const system = await gather(placed('start'), { ...given, showsPage: false }, budget);
  const fixed = tokensOf(system) + tokensOf(JSON.stringify(tools));
  const reserved = placed('end').reduce((sum, { share }) => sum + share * budget, 0);
  const { turns, showsPage } = historyOf(given.events, Math.max(MIN_HISTORY_TOKENS, budget - fixed - reserved));

  // It joins the last turn, because some models take no user turn after a tool's result.
  const now = await gather(placed('end'), { ...given, showsPage }, budget);
  const last = turns.at(-1) as Turn;
  const all = now ? turns.with(-1, { ...last, text: `${last.text}\n\n${now}` }) : turns;
  return { prompt: { system, tools, turns: all }, tokens: Math.ceil(fixed + tokensIn(all)) };
}

async function gather(providers: ContextProvider[], situation: Situation, budget: number): Promise<string> {
  const parts = [];
  for (const provider of providers) {
    const text = (await provider.provide(situation)).join('\n');
    if (text) parts.push(fit(provider.untrusted ? untrusted(text) : text, provider.share * budget));
  }
  return parts.join('\n');
}
