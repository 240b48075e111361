// A value that goes by a name which a person chose, such as a table's column or a workflow's parameter.
import { dropOldest } from '../contracts/oldest.ts';
import type { SecretKind } from '../contracts/secrets.ts';
import { maskAddress } from './addresses.ts';
import { kindOfLabel, kindOfName } from './names.ts';
import { cardNumbersIn, looksLikeToken } from './shapes.ts';
import { standInFor } from './stand-ins.ts';

const MAX_NAMES_KEPT = 500;
/** A table asks about the same names for each of its rows. */
const kinds = new Map<string, SecretKind | undefined>();

function kindByName(name: string): SecretKind | undefined {
  if (!kinds.has(name)) dropOldest(kinds.set(name, kindOfLabel(name) ?? kindOfName(name)), MAX_NAMES_KEPT);
  return kinds.get(name);
}

/** "Signature" and "Session" may head a column of ordinary words, so a token must also look like one. */
export function kindOfValue(name: string, value: string): SecretKind | undefined {
  const kind = value === '' ? undefined : kindByName(name);
  return kind === 'token' && !looksLikeToken(value) ? undefined : kind;
}

/** With a stand-in for the whole of it, or for each secret in it. */
export function maskValue(name: string, value: string): string {
  const kind = kindOfValue(name, value);
  if (kind) return standInFor(kind);
  if (/^https?:\/\//.test(value))
    return maskAddress(value, ({ kind, written, isCertain }) => (isCertain ? standInFor(kind) : written));
  return cardNumbersIn(value).reduce((text, card) => text.replace(card, standInFor('card')), value);
}

export const maskValues = (values: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, maskValue(name, value)]));
