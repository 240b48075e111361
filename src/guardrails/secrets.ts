import { SurefootError } from '../contracts/errors.ts';
import { capped, escapeRegExp, quote } from '../contracts/text.ts';

export interface Secret {
  value: string;
  /** It is typed into no document but those of these origins. */
  origins: string[];
  /** By default it goes only into a password field, whose value a site does not show back. */
  anyField?: boolean | undefined;
}

/** The user's secrets. A caller knows them by name, and whatever leaves the registry is cleared of their values. */
export class Secrets {
  readonly #byName: Map<string, Secret>;
  /** Each form in which a page or a request might show a value, with what stands in its place. */
  readonly #standIns = new Map<string, string>();
  readonly #pattern: RegExp | undefined;

  constructor(secrets: Record<string, Secret>) {
    this.#byName = new Map(Object.entries(secrets));
    for (const [name, { value }] of this.#byName)
      for (const form of formsOf(value)) this.#standIns.set(form, `‹secret ${name}›`);
    const forms = [...this.#standIns.keys()].sort((a, b) => b.length - a.length);
    this.#pattern = forms.length > 0 ? new RegExp(forms.map(escapeRegExp).join('|'), 'g') : undefined;
  }

  get origins(): Record<string, string[]> {
    return Object.fromEntries([...this.#byName].map(([name, { origins }]) => [name, origins]));
  }

  named(name: string): Secret {
    const secret = this.#byName.get(name);
    if (secret) return secret;
    const names = capped([...this.#byName.keys()], 20).join(', ');
    throw new SurefootError('usage', `there is no secret ${quote(name, 60)}`, {
      next: names ? `The secrets are ${names}.` : 'The user can store one with `surefoot secret set NAME ORIGIN`.',
    });
  }

  /** A copy of a text, or of plain data, without any secret. */
  redact<T>(data: T): T {
    const pattern = this.#pattern;
    if (!pattern) return data;
    const clear = (text: string) => text.replace(pattern, (form) => this.#standIns.get(form) as string);
    const visit = (value: unknown): unknown => {
      if (typeof value === 'string') return clear(value);
      if (typeof value !== 'object' || value === null) return value;
      if (Array.isArray(value)) return value.map(visit);
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, visit(each)]));
    };
    return visit(data) as T;
  }
}

function formsOf(value: string): string[] {
  const html = value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  const plain = [
    value,
    value.trim().replace(/\s+/g, ' '),
    value.toUpperCase(),
    html,
    html.replaceAll('"', '&quot;'),
    value.replaceAll('"', '""'),
    encodeURI(value.toWellFormed()),
    encodeURIComponent(value.toWellFormed()),
    String(new URLSearchParams({ '': value })).slice(1),
    btoa(String.fromCharCode(...new TextEncoder().encode(value))).replace(/=+$/, ''),
  ];
  const quoted = (text: string) => quote(text).slice(1, -1);
  return plain.flatMap((form) => [form, quoted(form), quoted(quoted(form))]).filter(Boolean);
}
