// Masks the user's secrets in a tool's result, but not in the fields that a caller branches on, such as `verdict`.
import { factsOfKind } from '../contracts/facts.ts';
import type { FilesPort } from '../contracts/ports.ts';
import type { FieldValue, Outcome } from '../contracts/verdicts.ts';
import type { Secrets } from '../guardrails/secrets.ts';
import { SeenSecrets } from '../guardrails/seen-secrets.ts';
import { secretIn } from '../secrecy/addresses.ts';
import { factsIn } from './reply.ts';
import type { Result } from './tool.ts';

/** Fields whose values are our own words, whatever they happen to spell. */
const OWN_FIELDS = /^(verdict|ticket|action|do|effect|proof|kind|code|time|ref|cause)$/;
/** The same within a fact or a piece of advice. Elsewhere, these names may be given to a page's words. */
const OWN_TYPED_FIELDS = /^(kind|code|cause|fate|work|did|type|why|signIn|proof|by|despite|command|flag)$/;
const TYPED_FIELDS = /^(facts|nextParts|hints)$/;
/** A page can make up a method. */
const METHOD = /^(GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE|SEND)$/;
/** Fields that hold a page's data, in which the names are the page's too. */
const PAGE_FIELDS = /^(value|rows|attributes)$/;
const HEADLINE = /^(?:verified|changed|no-change|unmet|blocked|unknown|error): /;
const OWN_WORDS = new RegExp(
  String.raw`(${HEADLINE.source}|\[ref=e\d+\]|^(?:Nothing was|That request was not) sent\. To approve: surefoot confirm t\w+$)`,
);

export function redactResult(result: Result, secrets: Secrets): Result {
  const { body, image, ...told } = result;
  const { sends = [] } = told.data as Partial<Outcome>;
  const payload = [...sends, ...factsOfKind(factsIn(result), 'withheld').flatMap(({ fields }) => fields)];
  const shown = payload.length > 0 ? withoutSentSecrets(told, payload, secrets.seen) : told;
  return { ...result, ...redactData(shown, secrets), ...(body && { body: secrets.redact(body) }) };
}

/**
 * A payload that would be sent may hold secrets that nobody typed, and short ones that only their field's name reveals.
 */
function withoutSentSecrets<T>(told: T, sends: FieldValue[], typed: SeenSecrets): T {
  const named = new SeenSecrets();
  for (const { name, value } of sends) {
    const secret = /[\p{L}\d]/u.test(value) && !typed.standInOf(value) ? secretIn(name, value) : undefined;
    if (secret?.isCertain) named.add(secret.kind, value);
  }
  const redact = (text: string) => typed.redactPayload(named.redactPayload(named.redact(text)));
  return redactData(told, { redact, isEmpty: named.isEmpty && typed.isEmpty });
}

type Redactor = Pick<Secrets, 'redact' | 'isEmpty'>;

/** A copy of plain data of our own making, with texts from pages in it. */
export function redactData<T>(data: T, secrets: Redactor): T {
  const redactLine = (line: string) =>
    line
      .split(OWN_WORDS)
      .map((part, at) => (at % 2 === 1 ? part : secrets.redact(part)))
      .join('');
  const visit = (value: unknown, isPages: boolean, isTyped = false): unknown => {
    if (typeof value === 'string') return isPages ? secrets.redact(value) : redactLine(value);
    if (typeof value === 'number' && isPages) {
      const digits = secrets.redact(String(value));
      return digits === String(value) ? value : digits;
    }
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((each) => visit(each, isPages, isTyped));
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => {
        if (isPages) return [secrets.redact(key), visit(each, true)];
        if (typeof each === 'string' && isOwn(key, each, isTyped)) return [key, each];
        return [key, visit(each, PAGE_FIELDS.test(key), isTyped || TYPED_FIELDS.test(key))];
      }),
    );
  };
  return secrets.isEmpty ? data : (visit(data, false) as T);
}

function isOwn(key: string, value: string, isTyped: boolean): boolean {
  if (!isTyped) return OWN_FIELDS.test(key);
  return key === 'method' ? METHOD.test(value) : OWN_TYPED_FIELDS.test(key);
}

/** For a model, which can read back or upload what it has saved. */
export function redactSaved(files: FilesPort, secrets: Secrets): FilesPort {
  return {
    ...files,
    save(content, name, path, options) {
      // A saved sign-in is of no use without its tokens.
      const redact = (text: string) => (options?.secret ? secrets.redactStored(text) : secrets.redact(text));
      return files.save(typeof content === 'string' ? redact(content) : content, name, path, options);
    },
  };
}
