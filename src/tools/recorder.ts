import { exitCodeOf, type Outcome } from '../contracts/verdicts.ts';
import type { Typing } from '../driver/pipeline/actor.ts';
import type { WriteTrace } from '../driver/proof/trace.ts';
import type { Secrets } from '../guardrails/secrets.ts';
import { withoutUserInfo } from '../secrecy/addresses.ts';
import type { GivenAction, Recorded } from './browser/action.ts';
import { redactData } from './redaction.ts';

const MAX_KEPT = 500;
const MAX_CHARS = 4_000_000;

type Seen = Omit<Recorded, 'effect' | 'failed'>;

/** The latest actions that were sent, in memory only, for `workflow save`. */
export class Recorder {
  /** Each with the owner of the tab that it was taken in. */
  readonly #taken: { step: Recorded; owner: string | undefined }[] = [];
  #chars = 0;

  /** The caller's steps. A caller with none gets those of whoever acted last, but never a mix of two owners' steps. */
  stepsOf(caller: string | undefined): Recorded[] {
    const owner = this.#taken.some((each) => each.owner === caller) ? caller : this.#taken.at(-1)?.owner;
    return this.#taken.filter((each) => each.owner === owner).map(({ step }) => step);
  }

  /** Returns what it kept, if anything. */
  add(outcome: Outcome, seen: Seen, secrets: Secrets, owner?: string, typing?: Typing): Recorded | undefined {
    if (outcome.verdict === 'blocked') return undefined;
    const plain = (url: string) => withoutSecrets(url, secrets);
    const { lookAt } = seen.action;
    const action = seen.action.do === 'open' ? { ...seen.action, value: plain(textOf(seen.action)) } : seen.action;
    const kept: Recorded = {
      ...seen,
      action: { ...withoutTyped({ ...seen, action }, secrets, typing), ...(lookAt && { lookAt: plain(lookAt) }) },
      ...(typing?.isPart && { isPart: true }),
      url: plain(seen.url),
      after: plain(seen.after),
      write: seen.write && withPlainAddresses(seen.write, plain),
      effect: outcome.effect ?? 'navigation',
      ...(exitCodeOf(outcome) !== 0 && { failed: true }),
    };
    const step = redactData(kept, secrets);
    this.#taken.push({ step, owner });
    this.#chars += JSON.stringify(step).length;
    while (this.#taken.length > MAX_KEPT || (this.#chars > MAX_CHARS && this.#taken.length > 1))
      this.#chars -= JSON.stringify(this.#taken.shift()?.step).length;
    return step;
  }
}

const textOf = ({ value }: GivenAction) => String(value ?? '');

function withoutSecrets(url: string, { seen }: Secrets): string {
  seen.addFromAddress(url);
  return seen.redact(withoutUserInfo(url));
}

function withPlainAddresses({ url, ledTo, seenAt, ...rest }: WriteTrace, plain: (url: string) => string): WriteTrace {
  return { ...rest, url: plain(url.replace(/\?.*/, '')), ledTo: plain(ledTo), seenAt: seenAt && plain(seenAt) };
}

function withoutTyped({ action, meanings }: Seen, secrets: Secrets, typing: Typing | undefined): GivenAction {
  const isPassword = (target = '') => meanings[target]?.secret === true;
  const values = [action.expect?.value ?? []].flat() as { on: string; is: unknown }[];
  const tells = ({ on, is }: (typeof values)[number]) =>
    isPassword(on) || (typing?.secret && (on === action.on || String(is) === textOf(action)));
  const expect = { ...action.expect, value: values.filter((each) => !tells(each)) };
  if (!typing?.secret || textOf(action) === '') return { ...action, expect };
  const isLeftOut = action.do !== 'press' && isPassword(action.on);
  return { ...action, expect, value: isLeftOut ? undefined : secrets.seen.add(typing.secret, typing.text) };
}
