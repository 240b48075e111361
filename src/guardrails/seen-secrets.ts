// Secrets that were not stored, but were noticed in passing: typed into a field, or part of an address.

import { dropOldest } from '../contracts/oldest.ts';
import type { SecretKind } from '../contracts/secrets.ts';
import type { Typing } from '../driver/pipeline/actor.ts';
import { decoded, secretsInAddress } from '../secrecy/addresses.ts';
import { cardNumbersIn, looksLikeToken } from '../secrecy/shapes.ts';
import { ANY_STAND_IN, standInFor } from '../secrecy/stand-ins.ts';
import { siteOf } from '../values/urls.ts';
import { patternOf, shortPatternOf, splitPatternOf } from './spellings.ts';

/** The limit is per kind, so that a site's tokens cannot push a password out. */
const MAX_KEPT = 100;
const MIN_CHARS = 3;
const MAX_CHARS = 8192;
/** From this length on, a value that is no plain word is unlikely to stand in a page by chance. */
const RARE_CHARS = 6;
/** From this length on, a value is also matched inside other words, and when its end is cut off. */
const LONG_CHARS = 10;
const PLAIN_WORD = /^[A-Za-z][a-z]{0,12}$/;

interface Seen {
  value: string;
  standIn: string;
  /** The sites that have received it. */
  sites: Set<string>;
  /** The source of a pattern for it, if it is rare enough to be looked for in any text. */
  rare: string | undefined;
  inText: RegExp;
  inProse: RegExp;
  inPayload: RegExp;
  whole: RegExp;
}

/**
 * Kept in memory only. A rare value is redacted everywhere. A common one, such as `123` or `admin`, is redacted only
 * where it is a whole field or word: otherwise pages would be spoilt, and the gaps would give it away.
 */
export class SeenSecrets {
  readonly #byKind = new Map<SecretKind, { count: number; byValue: Map<string, Seen> }>();
  /** The longest comes first, since it may hold another. */
  #all: Seen[] = [];

  get isEmpty(): boolean {
    return this.#all.length === 0;
  }

  /** How many secrets were ever added. */
  get added(): number {
    return [...this.#byKind.values()].reduce((sum, { count }) => sum + count, 0);
  }

  /** `urls` are those of the documents that get it. Returns its stand-in. */
  add(kind: SecretKind, given: string, urls: string[] = []): string {
    const value = given.trim().slice(0, MAX_CHARS);
    if (value.length < MIN_CHARS) return standInFor(kind);
    const kept = this.#byKind.get(kind) ?? { count: 0, byValue: new Map<string, Seen>() };
    const seen = this.#all.find((each) => each.value === value) ?? seenOf(kind, value, ++kept.count);
    for (const url of urls) seen.sites.add(siteOf(url));
    if (this.#all.includes(seen)) return seen.standIn;

    dropOldest(kept.byValue.set(value, seen), MAX_KEPT);
    this.#byKind.set(kind, kept);
    this.#all = [...this.#byKind.values()]
      .flatMap(({ byValue }) => [...byValue.values()])
      .sort((a, b) => b.value.length - a.value.length);
    return seen.standIn;
  }

  addTyped({ secret, text, urls }: Typing): void {
    if (secret) this.add(secret, text, urls);
    else this.addCardsIn(text, urls);
  }

  addFromAddress(url: string): void {
    const { username = '', password = '' } = URL.canParse(url) ? new URL(url) : {};
    this.add(password ? 'password' : 'token', decoded(password || username), [url]);
    for (const { kind, written, isCertain } of secretsInAddress(url))
      if (isCertain && !written.includes('…')) this.add(kind, decoded(written.replaceAll('+', '%2B')), [url]);
  }

  /** A card number is a secret in any field. */
  addCardsIn(text: string, urls?: string[]): void {
    for (const card of cardNumbersIn(text)) this.add('card', card, urls);
  }

  /** The stand-in for a text that is exactly one of the secrets. */
  standInOf(text: string): string | undefined {
    return this.#all.find(({ whole }) => whole.test(text))?.standIn;
  }

  redact(text: string): string {
    return this.#redact(text, 'inText');
  }

  /** For a task, a model's reply or a console message. Also redacts a common value that stands as a word. */
  redactProse(text: string): string {
    return this.#redact(this.redact(text), 'inProse');
  }

  /** For a text that quotes a request's payload. Also redacts a common value that is a field's whole value. */
  redactPayload(text: string): string {
    return this.#redact(text, 'inPayload');
  }

  /** Pattern sources for the rare values that this URL's site has received. */
  patternsFor(url: string): string[] {
    return this.#all.flatMap(({ rare, sites }) => (rare && sites.has(siteOf(url)) ? rare : []));
  }

  #redact(text: string, pattern: 'inText' | 'inProse' | 'inPayload'): string {
    return this.#all.reduce((rest, seen) => rest.replace(seen[pattern], (_, kept) => kept ?? seen.standIn), text);
  }
}

function seenOf(kind: SecretKind, value: string, count: number): Seen {
  const short = shortPatternOf(value);
  const isRare = kind === 'token' ? looksLikeToken(value) : value.length >= RARE_CHARS && !PLAIN_WORD.test(value);
  // A value may directly follow an escape such as `%22` or `\n`, although that ends in a letter or a digit.
  const alone = `(?:(?<![a-z\\d]|\\d[.,])|(?<=%[\\da-f]{2}|\\\\[nrt]))(?:${short})(?![a-z\\d]|[.,]\\d)`;
  const isLong = value.length >= LONG_CHARS;
  const rare = !isRare ? undefined : isLong ? `${alone}|${patternOf(value)}` : alone;
  const inAddress = `(?<=[?&#;][\\w.%[\\]-]{1,100}=)(?:${short})(?=[.,;)]?(?![^&#\\s"'<>]))|(?<=:)(?:${short})(?=@)`;
  const inText = [rare ?? inAddress, ...(kind === 'code' ? splitPatternOf(value) : [])].join('|');
  const inProse = `(?<![^\\s"'\`(:“‘])(?:${short})(?=$|[\\s"'\`)”’]|[.,;!?](?!\\S))`;
  const inPayload = `(?<=^|[:=] ?\\\\?"?)(?:${short})(?=$|["\\\\&}\\n]|,(?!\\d))`;
  const sparingStandIns = (source: string, flags: string) => new RegExp(`(${ANY_STAND_IN})|${source}`, flags);
  return {
    value,
    standIn: standInFor(kind, count),
    sites: new Set(),
    rare,
    inText: sparingStandIns(inText, 'gi'),
    inProse: sparingStandIns(inProse, 'gi'),
    inPayload: sparingStandIns(inPayload, 'gi'),
    whole: new RegExp(`^(?:${short})$`, 'i'),
  };
}
