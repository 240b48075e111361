import { parseDuration } from '../contracts/deadline.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { checkSessionName, daemonLink, type Link, ownLink } from '../daemon/link.ts';
import { type BrowserChoice, checkChoice } from '../hosts/node/choice.ts';
import { checkRestrictions, type Restrictions } from '../hosts/node/settings.ts';
import { errorIn } from '../tools/reply.ts';
import type { Action, ActionOptions, ActionReply, CallOptions, Options, Reply } from './types.ts';

/** A program that runs to its end closes these, so that their profiles are saved or removed. */
const open = new Set<Surefoot>();
const closeAll = () => void Promise.allSettled([...open].map((each) => each.close()));

/**
 * A browser, which starts with the first call. An action resolves to its verdict, whichever that is. Wrong usage and a
 * read that fails reject with a `SurefootError`.
 */
export class Surefoot {
  readonly #link: Link;
  readonly #browser: BrowserChoice;
  readonly #defaults: CallOptions;
  readonly #restrictions: Restrictions;

  constructor({
    session,
    timeoutMs,
    yes,
    signal,
    cdp,
    proxyBypass,
    allowedSites,
    blockedSites,
    strict,
    ...browser
  }: Options = {}) {
    this.#restrictions = checkRestrictions({ allowedSites, blockedSites, strict });
    this.#browser = { ...browser, cdp: cdp?.toString(), 'proxy-bypass': proxyBypass };
    this.#defaults = { timeoutMs, yes, signal };
    checkChoice(this.#browser);
    const place = { cwd: process.cwd(), env: { ...process.env } };
    this.#link = session === undefined ? ownLink('library', place) : daemonLink(checkSessionName(session), place);
  }

  /** Several actions run in order under one deadline, and stop at the first that fails. */
  act(actions: Action | Action[], options?: CallOptions): Promise<ActionReply> {
    return this.call<ActionReply>('page_act', { actions: [actions].flat() }, options);
  }

  open(url: string, options: ActionOptions = {}): Promise<ActionReply> {
    return this.act({ do: 'open', value: url, expect: options.expect }, options);
  }

  click(target: string, options: ActionOptions = {}): Promise<ActionReply> {
    return this.act({ do: 'click', on: target, expect: options.expect }, options);
  }

  fill(
    target: string,
    value: string | number | { secret: string },
    options: ActionOptions & { submit?: boolean } = {},
  ): Promise<ActionReply> {
    const content = typeof value === 'object' ? { secret: value.secret } : { value };
    return this.act({ do: 'fill', on: target, ...content, submit: options.submit, expect: options.expect }, options);
  }

  select(target: string, value: string | string[], options: ActionOptions = {}): Promise<ActionReply> {
    return this.act({ do: 'select', on: target, value, expect: options.expect }, options);
  }

  /** Runs an action that was blocked with a ticket. */
  confirm(ticket: string, options?: CallOptions): Promise<ActionReply> {
    return this.call<ActionReply>('ticket_confirm', { ticket }, options);
  }

  /** The page's text and controls, with refs. */
  async snapshot(target?: string, options?: CallOptions): Promise<string> {
    return (await this.call('page_read', { on: target }, options)).text;
  }

  /** Any tool, by its id. The reply has the fields of the command's `--json`. */
  async call<Data = Record<string, unknown>>(
    tool: string,
    input: object = {},
    options: CallOptions = {},
  ): Promise<Reply & Data> {
    const { timeoutMs = this.#defaults.timeoutMs, yes = this.#defaults.yes, signal = this.#defaults.signal } = options;
    if (timeoutMs !== undefined) parseDuration(String(timeoutMs));
    if (open.size === 0) process.once('beforeExit', closeAll);
    open.add(this);
    const result = await this.#link.call(
      {
        tool,
        input: asJson(input),
        timeoutMs,
        yes: yes === true,
        asker: 'user',
        browser: this.#browser,
        restrictions: this.#restrictions,
      },
      { signal },
    );
    const error = errorIn(result);
    if (error) throw error;
    const { exit, lines, body, data } = result;
    return { ...(data as Data), ok: exit === 0, exit, text: body ?? lines.join('\n') };
  }

  /** Closes a browser of its own. A named session stays. */
  close(): Promise<void> {
    if (open.delete(this) && open.size === 0) process.off('beforeExit', closeAll);
    return this.#link.close();
  }
}

/** A named session gets its input as JSON, and a browser of the program's own must answer alike. */
function asJson(input: object): unknown {
  try {
    return JSON.parse(JSON.stringify(input));
  } catch (error) {
    throw new SurefootError('usage', `the input is not JSON: ${messageOf(error)}`);
  }
}
