import type { Protocol } from 'devtools-protocol';
import type { CdpSession } from '../../contracts/ports.ts';
import { clip } from '../../text/text.ts';
import { Backlog } from './backlog.ts';
import { render, renderArguments } from './previews.ts';
import type { Tab, TabInstrument } from './tab.ts';

type Level = 'error' | 'warning' | 'info' | 'log' | 'debug';

/** One document in a tab's top frame. Messages from the same one share the object. */
export interface PageLoad {
  tab: number;
  documents: number;
  url: string;
}

/** Lines and columns count from 1. */
export interface SourceLocation {
  url: string;
  line?: number;
  column?: number;
}

export interface ConsoleMessage {
  id: number;
  level: Level;
  /** `console`, `exception`, or the part of the browser that speaks, such as `network` or `security`. */
  source: string;
  text: string;
  place: SourceLocation | undefined;
  pageLoad: PageLoad;
  /** The origin of the frame that logged it, if that is known and is http or https. */
  origin?: string | undefined;
  time: number;
  /** How often it came in a row. */
  count: number;
}

type LogEntry = Omit<ConsoleMessage, 'id' | 'pageLoad' | 'count'>;

const MAX_TEXT_CHARS = 2000;
const MAX_URL_CHARS = 500;
const LEVELS: Record<string, Level> = {
  error: 'error',
  assert: 'error',
  warning: 'warning',
  info: 'info',
  debug: 'debug',
  verbose: 'debug',
};

/** What the session's pages have logged and thrown, and what the browser has said about them. */
export class ConsoleLog implements TabInstrument {
  readonly backlog = new Backlog<Omit<ConsoleMessage, 'id'>>();
  readonly #pageLoads = new WeakMap<Tab, PageLoad>();

  install(session: CdpSession, tab: Tab): Promise<unknown>[] {
    // A page that comes back from the back-forward cache says again all that it had said, with the old times.
    let [latest, heardUntil] = [0, 0];
    const add = (logged: LogEntry) => {
      latest = Math.max(latest, logged.time);
      if (logged.time > heardUntil) this.#add(tab, logged);
    };
    const origins = new Map<number | undefined, string>();
    tab.on(session, 'Runtime.executionContextCreated', ({ context: { id, origin } }) => {
      if (/^https?:/.test(origin)) origins.set(id, origin);
    });
    tab.on(session, 'Runtime.executionContextDestroyed', ({ executionContextId }) =>
      origins.delete(executionContextId),
    );
    tab.on(session, 'Runtime.executionContextsCleared', () => {
      heardUntil = latest;
      origins.clear();
    });
    tab.on(session, 'Runtime.consoleAPICalled', ({ type, args, stackTrace, executionContextId, timestamp: time }) => {
      if (type === 'endGroup' || type === 'clear') return;
      const text = `${type === 'assert' ? 'Assertion failed: ' : ''}${renderArguments(args)}`;
      const place = placeOf(stackTrace?.callFrames[0]);
      add({
        level: LEVELS[type] ?? 'log',
        source: 'console',
        text,
        place,
        time,
        origin: origins.get(executionContextId),
      });
    });
    tab.on(session, 'Runtime.exceptionThrown', ({ exceptionDetails: details, timestamp: time }) => {
      const text = details.exception ? `${details.text} ${render(details.exception)}` : details.text;
      const place = placeOf(details.stackTrace?.callFrames[0]) ?? placeOf(details);
      add({ level: 'error', source: 'exception', text, place, time, origin: origins.get(details.executionContextId) });
    });
    tab.on(session, 'Log.entryAdded', ({ entry }) => {
      const { level, source, text, timestamp: time } = entry;
      add({ level: LEVELS[level] ?? 'log', source, text, place: placeOf(entry), time });
    });
    return [session.send('Log.enable')];
  }

  #add(tab: Tab, logged: LogEntry): void {
    const message = { ...logged, text: clip(logged.text, MAX_TEXT_CHARS), pageLoad: this.#pageLoadOf(tab), count: 1 };
    const last = this.backlog.entries.at(-1);
    const gist = ({ level, text, place }: typeof message) => JSON.stringify([level, text, place]);
    if (last?.pageLoad === message.pageLoad && gist(last) === gist(message)) last.count++;
    else this.backlog.add(message);
  }

  #pageLoadOf(tab: Tab): PageLoad {
    const { documents, url } = tab.navigation;
    const known = this.#pageLoads.get(tab);
    if (known?.documents === documents) return known;
    const pageLoad = { tab: tab.number, documents, url: clip(url || 'about:blank', MAX_URL_CHARS) };
    this.#pageLoads.set(tab, pageLoad);
    return pageLoad;
  }
}

function placeOf({
  url,
  lineNumber,
  columnNumber,
}: Partial<Protocol.Runtime.CallFrame> = {}): SourceLocation | undefined {
  if (!url) return undefined;
  return {
    url: clip(url, MAX_URL_CHARS),
    line: lineNumber === undefined ? undefined : lineNumber + 1,
    column: columnNumber === undefined ? undefined : columnNumber + 1,
  };
}
