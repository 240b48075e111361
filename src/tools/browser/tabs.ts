import { z } from 'zod';
import { adviceIn } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { hasFact } from '../../contracts/facts.ts';
import { errorFact } from '../../contracts/verdicts.ts';
import { planOf } from '../../driver/actions/index.ts';
import { snapshot } from '../../driver/reading/snapshot.ts';
import { describePage } from '../../driver/reading/whole-page.ts';
import type { Page } from '../../driver/tab/page.ts';
import type { ListedTab } from '../../driver/tab/tabs.ts';
import { capped, quote } from '../../text/text.ts';
import { showUrl } from '../../values/urls.ts';
import { resultOfOutcome, worded } from '../reply.ts';
import { spell } from '../spell.ts';
import { defineTool, type Result, type ToolContext } from '../tool.ts';

const MAX_LISTED = 200;
/** A tab that is stuck can still be made current, and its reply should not take the whole deadline. */
const GLANCE_MS = 3000;

const id = z.int().min(1);
const list = z.strictObject({ do: z.literal('list') });
const open = z.strictObject({ do: z.literal('open'), url: z.string().optional() });
const activate = z.strictObject({ do: z.literal('activate'), id });
const close = z.strictObject({ do: z.literal('close'), id: id.optional() });
const refresh = z.strictObject({ do: z.literal('refresh'), id: id.optional() });

export const browserTabs = defineTool({
  id: 'browser_tabs',
  description: 'List, open, switch, close or reload tabs. Not for a popup: it becomes the current tab by itself.',
  parameters: z.discriminatedUnion('do', [list, open, activate, close, refresh]),
  pack: 'core',
  risk: 'act',
  permissions: ['browser'],
  commands: [
    spell(list, 'tab', 'List the tabs, with their ids'),
    spell(open, 'tab open [URL]', 'Open a new tab, and make it the current one'),
    spell(activate, 'tab activate ID', 'Make a tab the current one, and show it'),
    spell(close, 'tab close [ID]', 'Close a tab, by default the current one'),
    spell(refresh, 'tab refresh [ID]', 'Reload a tab, without making it the current one'),
  ],

  async execute(request, context) {
    if (request.do === 'open') {
      const record = { do: 'open', value: request.url ?? 'about:blank' };
      const plan = planOf({ ...record, switches: { newTab: true } });
      return resultOfOutcome(await context.act({ name: 'open', plan, record }));
    }
    const page = await context.page();
    const tabs = await page.tabs.list(page.deadline);
    if (request.do === 'list') return listing([], tabs);

    const tab = tabs.find((each) => (request.id === undefined ? each.current : each.id === request.id));
    if (!tab) {
      throw new SurefootError('refused', request.id ? `there is no tab ${request.id}` : 'the tab has closed', {
        details: listing([], tabs).lines,
        next: 'Use one of these ids.',
      });
    }
    // A tab of the session's own can always be closed, wherever it has got to.
    const isOwn = page.tabs.everyones.some(({ id }) => id === tab.handle.id);
    if (request.do !== 'close' || !isOwn) page.tabs.fence.check(tab.handle.url);
    if (request.do === 'activate') return show(page, tab);
    if (request.do === 'refresh') return reload(page, tab, context);
    await context.permit({ action: 'close tab', url: tab.url });
    await page.tabs.close(tab, page.deadline);
    return listing([`closed tab ${tab.id}`], await page.tabs.list(page.deadline));
  },
});

export function tabLine({ id, title, url, current }: Omit<ListedTab, 'handle'>): string {
  return [`tab ${id}`, title && quote(title, 80), url, current && '(current)'].filter(Boolean).join(' ');
}

function listing(before: string[], tabs: ListedTab[]): Result {
  const shown = tabs.map(({ id, title, url, current }) => ({
    id,
    title: ownTitle(title, url),
    url: showUrl(url),
    current,
  }));
  const lines = shown.map(tabLine);
  const listed = lines.length > 0 ? capped(lines, MAX_LISTED) : ['no tab is left'];
  return { exit: 0, lines: [...before, ...listed], data: { tabs: shown } };
}

/** Chrome titles a page that has no title with its address, query and all. */
function ownTitle(title: string, url: string): string {
  const host = URL.canParse(url) ? new URL(url).host.replace(/^www\./, '') : '';
  const address = title.replace(/^(https?:\/\/)?(www\.)?/, '');
  return title === url || (host && address.startsWith(`${host}/`)) ? '' : title;
}

async function show(page: Page, tab: ListedTab): Promise<Result> {
  await page.tabs.activate(tab, page.deadline);
  const glance = page.within(Math.min(GLANCE_MS, page.deadline.reserving(200).left));
  const read = async () => {
    const shown = await snapshot(glance);
    const { heading, facts } = await glance.retry(() => describePage(glance, shown));
    return { ...worded([heading, ...shown.text]), facts };
  };
  const { lines, hints, facts } = await read().catch((error) => {
    if (!(error instanceof SurefootError)) throw error;
    const next = adviceIn(error.advice);
    return { ...worded([`! ${error.message}`, ...(next ? [next] : [])]), facts: [errorFact(error)] };
  });
  return {
    exit: 0,
    lines: [`tab ${tab.id} is now the current one`, ...lines],
    hints,
    data: { id: tab.id, snapshot: lines, facts },
  };
}

async function reload({ tabs, deadline }: Page, tab: ListedTab, context: ToolContext): Promise<Result> {
  const act = () => context.act({ name: 'reload', plan: planOf({ do: 'reload', switches: {} }) });
  if (tab.current) return resultOfOutcome(await act());
  const outcome = await tabs.visit(tab, deadline, act);
  // Its refs would be of no use from here.
  const summary =
    outcome.verdict === 'blocked' || hasFact(outcome.facts, 'error') ? outcome.summary : `reloaded tab ${tab.id}`;
  return resultOfOutcome({ ...outcome, summary, snapshot: outcome.snapshot?.slice(0, 1) });
}
