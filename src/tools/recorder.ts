import { exitCodeOf, type Outcome } from '../contracts/verdicts.ts';
import type { WriteTrace } from '../driver/writes/trace.ts';
import type { Secrets } from '../guardrails/secrets.ts';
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

  /** One who has none gets those of the owner who acted last, but never a mix of two owners' steps. */
  stepsOf(caller: string | undefined): Recorded[] {
    const owner = this.#taken.some((each) => each.owner === caller) ? caller : this.#taken.at(-1)?.owner;
    return this.#taken.filter((each) => each.owner === owner).map(({ step }) => step);
  }

  /** Returns what it kept, if anything. */
  add(outcome: Outcome, seen: Seen, secrets: Secrets, owner?: string): Recorded | undefined {
    if (outcome.verdict === 'blocked') return undefined;
    const { lookAt } = seen.action;
    const kept: Recorded = {
      ...seen,
      action: { ...withoutPasswords(seen), ...(lookAt && { lookAt: withoutCredentials(lookAt) }) },
      url: withoutCredentials(seen.url),
      after: withoutCredentials(seen.after),
      write: seen.write && withPlainAddresses(seen.write),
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

const withoutCredentials = (url: string) => url.replace(/^(\s*https?:\/\/)[^/?#]*@/i, '$1');

function withPlainAddresses({ url, ledTo, seenAt, ...rest }: WriteTrace): WriteTrace {
  return {
    ...rest,
    // A query may hold a token.
    url: withoutCredentials(url).replace(/\?.*/, ''),
    ledTo: withoutCredentials(ledTo),
    seenAt: seenAt && withoutCredentials(seenAt),
  };
}

function withoutPasswords({ action, meanings }: Seen): GivenAction {
  const isPassword = (target = '') => meanings[target]?.secret === true;
  const values = [action.expect?.value ?? []].flat() as { on: string }[];
  const expect = { ...action.expect, value: values.filter(({ on }) => !isPassword(on)) };
  if (action.do === 'open') return { ...action, expect, value: withoutCredentials(String(action.value)) };
  const isTyped = /^(fill|type)$/.test(action.do) && isPassword(action.on);
  return { ...action, expect, value: isTyped ? undefined : action.value };
}
