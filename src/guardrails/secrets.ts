import { advise, command } from '../contracts/advice.ts';
import { SurefootError } from '../contracts/errors.ts';
import { ANY_STAND_IN } from '../secrecy/stand-ins.ts';
import { capped, escapeRegExp, quote } from '../text/text.ts';
import { siteOf } from '../values/urls.ts';
import { generatorOf } from './one-time-codes.ts';
import { SeenSecrets } from './seen-secrets.ts';
import { patternOf } from './spellings.ts';

/** Redacting a shorter value would hit ordinary words. */
export const MIN_SECRET_CHARS = 4;
export const MAX_SECRET_CHARS = 8192;

export interface Secret {
  value: string;
  /** It is typed only into documents of these origins. */
  origins: string[];
  /** By default it goes only into a password field, whose value a site does not show back. */
  anyField?: boolean | undefined;
  /** It is this user's password, and answers the HTTP challenges of its origins. */
  httpUser?: string | undefined;
  /** It is the seed of one-time codes. Only a code is ever typed. */
  totp?: boolean | undefined;
}

/**
 * The user's stored secrets, which a caller knows by name, and those that its session has seen. Whatever leaves the
 * registry is cleared of their values.
 */
export class Secrets {
  #seen: SeenSecrets;
  readonly #byName: Map<string, Secret>;
  /** The longest value comes first, since it may hold another. */
  readonly #standIns: string[];
  /** Has a group for each stand-in's value, and before them one for the stand-ins themselves. */
  readonly #pattern: RegExp;

  constructor(secrets: Record<string, Secret>, seen = new SeenSecrets()) {
    this.#seen = seen;
    this.#byName = new Map(Object.entries(secrets));
    const sorted = [...this.#byName].sort(([, a], [, b]) => b.value.length - a.value.length);
    this.#standIns = sorted.map(([name]) => `‹secret ${name}›`);
    const groups = [
      [ANY_STAND_IN, ...this.#standIns.map(escapeRegExp)].join('|'),
      ...sorted.map(([, { value }]) => patternOf(value)),
    ];
    this.#pattern = new RegExp(groups.map((group) => `(${group})`).join('|'), 'gi');
  }

  get isEmpty(): boolean {
    return this.#byName.size === 0 && this.#seen.isEmpty;
  }

  get seen(): SeenSecrets {
    return this.#seen;
  }

  /** The same stored secrets, for one call of a session. */
  with(seen: SeenSecrets): Secrets {
    return new Secrets(Object.fromEntries(this.#byName), seen);
  }

  /** For the rest of this call, only stored secrets are redacted. */
  showSeen(): void {
    this.#seen = new SeenSecrets();
  }

  get origins(): Record<string, string[]> {
    return Object.fromEntries([...this.#byName].map(([name, { origins }]) => [name, origins]));
  }

  readonly credentialsFor = (origin: string): { username: string; password: string } | undefined => {
    const secret = [...this.#byName.values()].find((each) => each.httpUser && each.origins.includes(origin));
    return secret && { username: secret.httpUser as string, password: secret.value };
  };

  /** What `fill` needs in order to type a secret. */
  forTyping(name: string): Secret & { name: string; currentCode?(): string } {
    const secret = this.#named(name);
    if (!secret.totp) return { name, ...secret };
    return { name, value: '', origins: secret.origins, currentCode: () => generatorOf(secret.value).generate() };
  }

  #named(name: string): Secret {
    const secret = this.#byName.get(name);
    if (secret) return secret;
    const names = capped([...this.#byName.keys()], 20).join(', ');
    throw new SurefootError('usage', `there is no secret ${quote(name, 60)}`, {
      cause: 'secret-missing',
      next: names
        ? `The secrets are ${names}.`
        : advise`The user can store one with ${command('secret set NAME ORIGIN')}.`,
    });
  }

  redact(text: string): string {
    return this.#seen.redact(this.redactStored(text));
  }

  redactStored(text: string): string {
    if (this.#byName.size === 0) return text;
    return text.replace(this.#pattern, (found, standIn, ...values) => standIn ?? this.#standIns[values.indexOf(found)]);
  }

  /**
   * Case-insensitive pattern sources for the secrets that this URL's site may already know. Other sites get none, since
   * they could use the matching to test guesses.
   */
  readonly patternsFor = (url: string): string[] => {
    const stored = [...this.#byName.values()].filter(({ origins }) => origins.map(siteOf).includes(siteOf(url)));
    return [...stored.map(({ value }) => patternOf(value)), ...this.#seen.patternsFor(url)];
  };
}
