import { z } from 'zod';
import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { type Exchange, hasFailed, REQUEST_TYPES } from '../../driver/requests/exchange.ts';
import type { Session } from '../../driver/session.ts';
import { plural } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool, type Result, type ToolContext } from '../tool.ts';
import { harOf } from './har.ts';
import { cleared, follow, followTimeout, LOG_LABELS, LOG_PARAMETERS, matcherOf, sessionFor, tailOf } from './logs.ts';
import { maskExchange, maskUrl } from './mask.ts';
import { type Detail, isPending, requestData, requestLine, requestLines, showsMore } from './request-lines.ts';

const IN_FULL: Detail = { headers: true, bodyChars: 8000, urlChars: Number.POSITIVE_INFINITY };
const LISTED_BODY_CHARS = 1000;
const LISTED_URL_CHARS = 200;
/** How long a body that the browser is just handing over is waited for. */
const BODIES_MS = 300;
/** When following, an answer that has not ended by then is a stream, or is not being read. */
const LINGER_MS = 500;

const parameters = z.strictObject({
  id: z.int().min(1).optional().describe('show this request in full'),
  type: z
    .enum(['all', ...REQUEST_TYPES])
    .optional()
    .describe(`only this type: all, ${REQUEST_TYPES.join(', ')}`),
  showHeaders: z.boolean().optional().describe('add the headers'),
  showBody: z.boolean().optional().describe('add the bodies, sent and received'),
  har: z.string().min(1).optional().describe('save the requests as a HAR file'),
  ...LOG_PARAMETERS,
});
type Asked = z.infer<typeof parameters>;

export const pageNetwork = defineTool<Asked>({
  id: 'page_network',
  description:
    "List the pages' requests, or show one with its headers and bodies, to learn why something failed. Not to check that an action worked: its verdict says so.",
  parameters,
  pack: 'debug',
  risk: 'read',
  alsoWrites: true,
  permissions: ['browser', 'files'],
  jumpsQueue: true,
  timeoutMs: followTimeout,
  commands: [spell(parameters, 'network [ID]', 'List requests, or show one in full', { ...LOG_LABELS, har: 'PATH' })],

  async execute(asked, context) {
    checkFit(asked);
    const select = selectorOf(asked, context);
    const place = asked.har && (await context.files.writable(asked.har));
    const session = await sessionFor('network', asked, context);
    if (asked.clear) {
      const count = session.network.clear();
      if (!asked.follow) return cleared(count, 'request');
    }
    if (asked.id || asked.showBody || place) await session.network.bodies.arrive(context.deadline.within(BODIES_MS));
    if (asked.id) return showOne(session, asked, context);
    if (!place) return list(session, asked, select, context);

    const found = select(session.network.backlog.entries);
    const saved = found.slice(Math.max(0, found.length - (asked.last ?? found.length))).map(viewOf(asked, context));
    await context.permit({ action: 'network --har' });
    const path = await context.files.save(JSON.stringify(harOf(saved)), 'network.har', place, { secret: true });
    return {
      exit: 0,
      lines: [`saved ${plural(saved.length, 'request')} to ${path}, ${asked.showSecrets ? 'with' : 'without'} secrets`],
      data: { path, total: saved.length, masked: !asked.showSecrets },
    };
  },
});

function checkFit({ id, har, follow, clear, type, filter, errorsOnly, last }: Asked): void {
  if (id && (har || follow || clear || type || filter || errorsOnly || last !== undefined))
    throw new SurefootError('usage', 'an ID shows one request, and takes no filter, --har, --follow or --clear', {
      next: 'Leave out either the ID or those.',
    });
  if (har && follow)
    throw new SurefootError('usage', '--har cannot be combined with --follow', { next: 'Save the HAR afterwards.' });
}

function viewOf({ showSecrets }: Asked, { objection, secrets }: ToolContext): (exchange: Exchange) => Exchange {
  return (exchange) => {
    const why = objection(exchange.url.replace(/^ws/, 'http'));
    const withheld = why && { headers: [], body: { missing: `its address ${why}` } };
    const allowed = withheld ? { ...exchange, request: withheld, response: withheld } : exchange;
    return showSecrets ? allowed : maskExchange(allowed, secrets);
  };
}

/** Requests made by a blocked page are left out. A request that was stopped on its way to a blocked site is shown. */
function isAllowed({ document, rule }: Exchange, { objection }: ToolContext): boolean {
  return !objection(document) || rule?.did === 'fenced';
}

function selectorOf({ type = 'all', errorsOnly, filter, showSecrets }: Asked, context: ToolContext) {
  const matches = matcherOf(filter);
  // Filters match the masked address, or a caller could guess a secret character by character.
  const shown = (url: string) => context.secrets.redact(showSecrets ? url : maskUrl(url));
  const isMatch = (each: Exchange) => {
    const [url, redirectsTo] = [shown(each.url), each.redirectsTo && shown(each.redirectsTo)];
    return matches(url) || matches(requestLine({ ...each, url, redirectsTo }, each.tab));
  };
  return (exchanges: readonly Exchange[]) =>
    exchanges.filter(
      (each) =>
        isAllowed(each, context) &&
        (type === 'all' || each.type === type) &&
        (!errorsOnly || hasFailed(each)) &&
        (!filter || isMatch(each)),
    );
}

function showOne(session: Session, asked: Asked, context: ToolContext): Result {
  const exchange = session.network.backlog.entries.find(({ id }) => id === asked.id);
  if (!exchange || !isAllowed(exchange, context))
    throw new SurefootError('refused', `the log has no request ${asked.id}`, {
      next: advise`Run ${command('network')} for the ids.`,
    });
  const shown = viewOf(asked, context)(exchange);
  return {
    exit: 0,
    lines: requestLines(shown, IN_FULL, session.currentTab?.number),
    data: { requests: [requestData(shown, IN_FULL)], total: 1 },
  };
}

function list(session: Session, asked: Asked, select: ReturnType<typeof selectorOf>, context: ToolContext) {
  const { backlog } = session.network;
  const view = viewOf(asked, context);
  const detail = {
    headers: asked.showHeaders === true,
    bodyChars: asked.showBody ? LISTED_BODY_CHARS : 0,
    urlChars: LISTED_URL_CHARS,
  };
  const linesOf = (exchange: Exchange) => requestLines(view(exchange), detail, session.currentTab?.number);
  const found = select(backlog.entries);
  const { shown, cut } = tailOf(found, { last: asked.last, dropped: backlog.dropped }, linesOf);
  const lines = [...cut, ...shown.flatMap(linesOf)];

  if (asked.follow) {
    const told = new WeakSet(backlog.entries.filter((each) => !isPending(each)));
    return follow(session, context, lines, async () => {
      const fresh = backlog.entries.filter((each) => !told.has(each) && isSettled(each));
      for (const each of fresh) told.add(each);
      if (asked.showBody && fresh.length > 0) await session.network.bodies.arrive(context.deadline.within(BODIES_MS));
      return select(fresh).flatMap(linesOf);
    });
  }
  const none = backlog.entries.length > 0 ? `no request matches, of ${backlog.entries.length}` : 'no requests';
  return {
    exit: 0,
    lines: found.length > 0 ? lines : [...cut, none],
    ...(asked.showBody && { hints: shown.map(({ id }) => showsMore(id)) }),
    data: {
      requests: shown.map((each) => requestData(view(each), detail)),
      total: found.length,
      dropped: backlog.dropped,
    },
  };
}

function isSettled({ ended, status, type, startedAt, ms }: Exchange): boolean {
  return ended || (status !== undefined && (type === 'websocket' || Date.now() > startedAt + ms + LINGER_MS));
}
