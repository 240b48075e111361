// A run's calls and costs, in words for a person.

import type { Proof } from '../contracts/verdicts.ts';
import { plural, quote, shorten } from '../text/text.ts';
import type { Result } from '../tools/tool.ts';
import type { RunEnding } from './events.ts';
import type { ModelCall } from './model.ts';

/** A line for each action, as it would be typed. The input is the model's, and may have any shape. */
export function describeCall({ tool, input }: ModelCall): string[] {
  const { actions } = (input ?? {}) as { actions?: unknown };
  if (tool !== 'page_act' || !Array.isArray(actions) || actions.length === 0)
    return [`${tool} ${JSON.stringify(input ?? {})}`.replace(/ \{\}$/, '')];
  return actions.map((action) => {
    const { do: name, on, value, to, secret, expect, lookAt, dryRun } = action ?? {};
    const values = [value ?? []].flat().map((each) => quote(wordsOf(each), 200));
    const ending = [
      secret && `--secret ${wordsOf(secret)}`,
      expect && `expecting ${wordsOf(expect)}`,
      lookAt && `--look-at ${wordsOf(lookAt)}`,
      dryRun && '--dry-run',
    ];
    return [name, on, ...values, to, ...ending].filter(Boolean).map(wordsOf).join(' ');
  });
}

/** Whatever a model gave where text belongs. */
export const wordsOf = (given: unknown) => (typeof given === 'string' ? given : JSON.stringify(given));

/**
 * Describes in one line a result that has no verdict. The notes beside a document are left out, being for the command
 * line.
 */
export function describeResult({ exit, lines: [first = ''], body }: Result): string {
  return body !== undefined && exit === 0 ? `got ${plural(body.length, 'character')}` : shorten(first, 200);
}

const PROOFS: Record<Proof, string> = {
  stored: 'stored: the server showed every write afterwards',
  accepted: 'accepted: the server took every write, but storing was not seen for at least one',
  none: 'not proven: at least one write was neither accepted nor seen stored',
};

export const describeProof = (proof: Proof) => PROOFS[proof];

export function describeTime(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function describeTokens({ input, cached, output }: RunEnding['usage']): string {
  const count = (tokens: number) => tokens.toLocaleString('en');
  return `${count(input)} tokens in${cached > 0 ? ` (${count(cached)} cached)` : ''}, ${count(output)} out`;
}

export function describeCost({ steps, ms, usage }: RunEnding): string {
  return `${plural(steps, 'step')}, ${describeTime(ms)}, ${describeTokens(usage)}`;
}
