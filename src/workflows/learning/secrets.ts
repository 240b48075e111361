// A card, a one-time code or a token is not saved. Each becomes a parameter that has no sample.
import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { SecretKind } from '../../contracts/secrets.ts';
import type { Secrets } from '../../guardrails/secrets.ts';
import { withoutUserInfo } from '../../secrecy/addresses.ts';
import { kindOfStandIn, standInsIn } from '../../secrecy/stand-ins.ts';
import type { Recorded } from '../../tools/browser/action.ts';
import type { Values } from '../template.ts';
import { isOneTimeCode } from './one-time.ts';

export interface SecretParameter {
  name: string;
  kind: SecretKind;
}

const NAMES: Record<SecretKind, string> = {
  password: 'password',
  card: 'card_number',
  cvc: 'card_code',
  code: 'one_time_code',
  token: 'token',
};

/**
 * The recorder keeps only a secret's stand-in, so a secret sample is replaced by its stand-in before it is searched
 * for.
 */
export function samplesAsRecorded(samples: Values, { seen }: Secrets): Values {
  const asRecorded = (sample: string) => seen.standInOf(sample) ?? seen.redact(withoutUserInfo(sample));
  const hasSecret = (sample: string) => standInsIn(asRecorded(sample)).length > 0;
  return Object.fromEntries(
    Object.entries(samples).map(([name, sample]) => [name, hasSecret(sample) ? asRecorded(sample) : sample]),
  );
}

/** Adds a sample for each secret that was sent, unless one of those that are given stands for it. */
export function withSecretParameters(
  recorded: Recorded[],
  samples: Values,
): { given: Values; secrets: SecretParameter[] } {
  assertWhole(recorded);
  const given = { ...samples };
  const secrets: SecretParameter[] = [];
  for (const [at, each] of recorded.entries()) {
    const texts = [each.action.value ?? [], each.action.lookAt ?? []].flat();
    const standIns = texts.flatMap(standInsIn);
    const isUnmarkedCode = standIns.length === 0 && isOneTimeCode(each, recorded.slice(0, at));
    for (const sample of isUnmarkedCode ? texts : standIns) {
      const kind = isUnmarkedCode ? 'code' : kindOfStandIn(sample);
      const standsForIt = (other: string) => other === sample || (other.includes(sample) && texts.includes(other));
      const name = Object.keys(given).find((other) => standsForIt(given[other] ?? '')) ?? freeName(NAMES[kind], given);
      given[name] ??= sample;
      if (!secrets.some((other) => other.name === name)) secrets.push({ name, kind });
    }
  }
  return { given, secrets };
}

function freeName(stem: string, taken: Values): string {
  let name = stem;
  for (let count = 2; Object.hasOwn(taken, name); count++) name = `${stem}_${count}`;
  return name;
}

function assertWhole(recorded: Recorded[]): void {
  const at = recorded.findIndex(({ isPart, action }) => action.value !== undefined && (isPart || isKey(action)));
  if (at < 0) return;
  throw new SurefootError('refused', `step ${at + 1} typed a part of a secret, which cannot be saved`, {
    cause: 'secret-in-pieces',
    next: advise`Do it again, and give the whole of it with one ${command('fill')}, in its first box if it has several.`,
  });
}

const isKey = (action: Recorded['action']) => action.do === 'press' && standInsIn(String(action.value)).length > 0;
