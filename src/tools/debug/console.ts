import { z } from 'zod';
import type { Session } from '../../driver/session.ts';
import type { ConsoleMessage, PageLoad, SourceLocation } from '../../driver/tab/console-log.ts';
import { plain, quote } from '../../text/text.ts';
import { spell } from '../spell.ts';
import { defineTool } from '../tool.ts';
import { cleared, follow, followTimeout, LOG_LABELS, LOG_PARAMETERS, matcherOf, sessionFor, tailOf } from './logs.ts';
import { maskText, maskUrl } from './mask.ts';

const parameters = z.strictObject(LOG_PARAMETERS);

export const pageConsole = defineTool({
  id: 'page_console',
  description:
    "Read the console: messages, uncaught errors and the browser's complaints. Not needed for an error that an action's reply already quotes.",
  parameters,
  pack: 'debug',
  risk: 'read',
  alsoWrites: true,
  permissions: ['browser'],
  jumpsQueue: true,
  timeoutMs: followTimeout,
  commands: [spell(parameters, 'console', 'Show console messages and uncaught errors', LOG_LABELS)],

  async execute(asked, context) {
    const matches = matcherOf(asked.filter);
    const session = await sessionFor('console', asked, context);
    const { backlog } = session.console;
    if (asked.clear) {
      const count = backlog.clear();
      if (!asked.follow) return cleared(count, 'message');
    }
    const select = (messages: readonly ConsoleMessage[]) =>
      messages
        .filter(({ pageLoad, origin = '' }) => !context.objection(pageLoad.url) && !context.objection(origin))
        .filter(({ level }) => !asked.errorsOnly || level === 'error')
        .map((message) => (asked.showSecrets ? message : masked(message)))
        // Mask before filtering, or a caller could guess a secret character by character.
        .map((message) => ({
          ...message,
          text: context.secrets.seen.redactProse(context.secrets.redact(message.text)),
        }))
        .filter((message) => matches(message.text) || matches(lineOf(message)));
    const print = printer(session, asked.showSecrets ? String : maskUrl);

    const found = select(backlog.entries);
    const { shown, cut } = tailOf(found, { last: asked.last, dropped: backlog.dropped }, (each) => [lineOf(each)]);
    const lines = [...cut, ...shown.flatMap(print)];
    if (asked.follow) {
      let seen = { id: 0, count: 0, ...backlog.entries.at(-1) };
      return follow(session, context, lines, () => {
        const fresh = backlog.entries.filter(({ id, count }) => id > seen.id || (id === seen.id && count > seen.count));
        seen = { ...seen, ...fresh.at(-1) };
        return select(fresh).flatMap(print);
      });
    }
    const none = backlog.entries.length > 0 ? `no message matches, of ${backlog.entries.length}` : 'no messages';
    const messages = shown.map(({ pageLoad, time, origin, ...rest }) => ({
      ...rest,
      time: new Date(time).toISOString(),
      tab: pageLoad.tab,
      page: asked.showSecrets ? pageLoad.url : maskUrl(pageLoad.url),
    }));
    return {
      exit: 0,
      lines: found.length > 0 ? lines : [...cut, none],
      data: { messages, total: found.length, dropped: backlog.dropped },
    };
  },
});

function masked(message: ConsoleMessage): ConsoleMessage {
  const { text, place } = message;
  return { ...message, text: maskText(text), place: place && { ...place, url: maskUrl(place.url) } };
}

/** Gives each message its line, under a heading wherever the page changes. */
function printer(session: Session, showUrl: (url: string) => string): (message: ConsoleMessage) => string[] {
  let last: PageLoad | undefined;
  return (message) => {
    const { pageLoad } = message;
    const tab = pageLoad.tab === session.currentTab?.number ? '' : ` (tab ${pageLoad.tab})`;
    const heading = pageLoad === last ? [] : [`page ${plain(showUrl(pageLoad.url), 200)}${tab}`];
    last = pageLoad;
    return [...heading, `  ${lineOf(message)}`];
  };
}

function lineOf({ level, source, text, place, count }: ConsoleMessage): string {
  const isProblem = level === 'error' || level === 'warning';
  return [
    level,
    ...(source === 'console' || source === 'exception' ? [] : [`(${source})`]),
    quote(text),
    ...(place && isProblem ? [`at ${showPlace(place)}`] : []),
    ...(count > 1 ? [`(${count} times)`] : []),
  ].join(' ');
}

function showPlace({ url, line, column }: SourceLocation): string {
  return [plain(url, 200), line, column].filter((part) => part !== undefined).join(':');
}
