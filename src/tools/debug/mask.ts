// Hides credentials in what the logs show, by their names, their shapes and their values. The logs themselves keep the
// real ones. Every pattern here takes linear time, since the text is a page's.

import { type Body, type Exchange, type Header, headerValue, type Side } from '../../driver/requests/exchange.ts';
import { Secrets } from '../../guardrails/secrets.ts';
import { decoded, maskAddress, maskParameters, secretIn } from '../../secrecy/addresses.ts';
import { isSecretName } from '../../secrecy/names.ts';
import { JWT } from '../../secrecy/shapes.ts';
import { redactData } from '../redaction.ts';

const MASK = '***';

/** A secret in a URL or a form, as in OAuth. In JSON, these mostly name an error or a record. */
const DOUBTFUL_NAME = /^(code|key)$/i;
const GENERATED = /^(?=\D*\d)\S{20,}$/;
const COMPLAINT =
  /(^| )(is|required|invalid|missing|incorrect|wrong|expired|too|must|cannot|not|blank|undefined|null|true|false)[.!]?( |$)|^too_[a-z]+$/i;
const MIN_ECHO_CHARS = 4;
const MAX_ECHOES = 50;

const JSON_TOKEN = /("(?:[^"\\]|\\.)*"?)(\s*:)?|[{}[\]]|-?\d[\d.eE+-]*/gs;
const PAIR = /(?<![\w-])([\w-]{2,100})(\\?["']?(?:: ?| ?=>? ?))(\\?"[^"]*"?|'[^']*'?|(?=[^\s,;&"'()[\]{}<>]))/g;
const BARE_VALUE = /^[^\s,;&"'()[\]{}<>]+/;

interface Context {
  /** What is being masked. A message, or an error's reply, may talk about a secret without holding it. */
  kind: 'request' | 'reply' | 'error' | 'message';
  /** Collects what was hidden. */
  hidden: Set<string>;
  /** Whether a value was typed as a secret, whatever it is called here. */
  wasTyped?: (value: string) => boolean;
  /** It is a string within JSON, which may be JSON again, but is followed no deeper. */
  isNested?: true;
}

function hide(value: string, { hidden }: Context): string {
  if (value.length >= MIN_ECHO_CHARS && hidden.size < MAX_ECHOES) hidden.add(value);
  // That a field was sent empty is worth knowing.
  return value && MASK;
}

const contextOf = (kind: Context['kind']): Context => ({ kind, hidden: new Set() });

export function maskUrl(url: string): string {
  return maskShapes(maskAddress(url, () => MASK));
}

/** For free text, such as a console message. */
export function maskText(text: string, context = contextOf('message')): string {
  const masked = maskParameters(text, ({ written }) => hide(decoded(written), context));
  return maskPairs(maskShapes(masked), context);
}

export function maskHeader({ name, value }: Header): Header {
  if (/^cookie$/i.test(name)) return { name, value: value.replace(/(^|;)([^=;]*=)?[^;]+/g, `$1$2${MASK}`) };
  if (/^set-cookie$/i.test(name)) return { name, value: value.replace(/^([^=;]*=)?[^;]+/, maskCookie) };
  if (/^access-control-/i.test(name)) return { name, value };
  if (!isSecretName(name)) return { name, value: maskUrl(value) };
  // "Bearer undefined" is a common bug, and no secret.
  if (/^(Bearer )?(undefined|null|)$|^Bearer$/i.test(value)) return { name, value };
  return { name, value: `${/^(Bearer|Basic|Digest|Token|Negotiate) /i.exec(value)?.[0] ?? ''}${MASK}` };
}

const maskCookie = (whole: string) => whole.replace(/^([^=]*=)?(.*)/, (_, name = '', value) => name + (value && MASK));

export function maskExchange(exchange: Exchange, secrets = new Secrets({})): Exchange {
  const { url, redirectsTo, status = 0, statusText } = exchange;
  // In an answer, a value such as `123` is more likely chance, unless it repeats the request.
  const sent = { ...contextOf('request'), wasTyped: (value: string) => secrets.seen.standInOf(value) !== undefined };
  const request = maskSide(exchange.request, sent);
  const response = maskSide(exchange.response, contextOf(status >= 400 ? 'error' : 'reply'), sent.hidden);
  const masked = { url: maskUrl(url), redirectsTo: redirectsTo && maskUrl(redirectsTo), statusText, request, response };
  return { ...exchange, ...redactData(masked, secrets) };
}

/** `echoes` are what the request hid. A server may send them back under any name. */
function maskSide({ headers, wireHeaders, body }: Side, context: Context, echoes = new Set<string>()): Side {
  const masked = (kept: Extract<Body, { text: string }>) => {
    const text = maskBody(kept.text, headerValue(headers, 'content-type') ?? '', context);
    return { ...kept, text: [...echoes].reduce(maskEcho, text) };
  };
  // The browser's own headers, such as `Content-Length`, may match by chance.
  const header = (each: Header) =>
    /^x-/i.test(each.name) && context.wasTyped?.(each.value) ? { ...each, value: MASK } : maskHeader(each);
  return {
    headers: headers.map(header),
    wireHeaders: wireHeaders?.map(header),
    body: body && 'text' in body ? masked(body) : body,
  };
}

/** A password such as "password" or "short" is also a word of the reply, so a plain word counts only as a whole value. */
function maskEcho(text: string, secret: string): string {
  if (!/^[a-z]+$/i.test(secret)) return text.replaceAll(secret, MASK);
  return text.replace(new RegExp(`((?:value=|: ?)")${secret.slice(0, 200)}"`, 'g'), `$1${MASK}"`);
}

function maskBody(text: string, type: string, context: Context): string {
  if (context.wasTyped?.(text)) return hide(text, context);
  if (/^\s*[[{]/.test(text)) return maskJson(text, context);
  if (/urlencoded/i.test(type)) return maskForm(text, context);
  return /^multipart\//i.test(type) ? maskParts(text, context) : maskText(maskMarkup(text, context), context);
}

function maskShapes(text: string): string {
  return text
    .replace(/(:\/\/)[^\s/?#"'<>]+@/g, `$1${MASK}@`)
    .replace(JWT, MASK)
    .replace(/\b(Bearer|Basic) ([\w.~+/-]{6,}=*)/gi, (whole, scheme, value) =>
      /^[A-Za-z][a-z]+\.?$/.test(value) && value.length < 16 ? whole : `${scheme} ${MASK}`,
    );
}

function maskForm(text: string, context: Context): string {
  const fields = text.split('&').map((field) => {
    const [, name = '', value] = /^([^=]*)=(.*)$/s.exec(field) ?? [];
    if (value === undefined) return field;
    const plain = decoded(value);
    const masked = maskField(decoded(name), plain, context);
    return masked === plain ? field : `${name}=${encodeURIComponent(masked)}`;
  });
  return fields.join('&');
}

function maskParts(text: string, context: Context): string {
  const boundary = /^--.+/.exec(text)?.[0];
  if (!boundary) return maskText(text, context);
  const parts = text.split(boundary).map((part) => {
    const at = part.indexOf('\r\n\r\n') + 4;
    const name = /; name="([^"]*)"/.exec(part.slice(0, at))?.[1];
    return name === undefined ? part : `${part.slice(0, at)}${maskField(name, part.slice(at, -2), context)}\r\n`;
  });
  return parts.join(boundary);
}

function maskField(name: string, value: string, context: Context): string {
  return secretIn(name, value) ? hide(value, context) : maskBody(value, '', context);
}

/** Goes token by token, so that JSON that is cut short is masked too, and all else stays as it was written. */
function maskJson(text: string, context: Context): string {
  const top = { key: '', named: '', inSecret: false, inError: context.kind === 'error', isList: false };
  const stack: (typeof top)[] = [];
  return text.replace(JSON_TOKEN, (token, string: string | undefined, colon) => {
    const at = stack.at(-1) ?? top;
    // Some forms are sent as a list of { name, value }.
    const isSecret = isSecretName(at.key) || (at.key === 'value' && isSecretName(at.named)) || isInherited(at);
    const inError = at.inError || (context.kind !== 'request' && /error|violation/i.test(at.key));
    if (token === '{' || token === '[') stack.push({ ...top, inSecret: isSecret, inError, isList: token === '[' });
    else if (token === '}' || token === ']') stack.pop();
    else if (colon) {
      at.key = token.slice(1, token.lastIndexOf('"'));
      return maskShapes(token);
    } else {
      const value = string === undefined ? token : unquoted(string);
      if (at.key === 'name') at.named = value;
      const isCode =
        DOUBTFUL_NAME.test(at.key) &&
        context.kind === 'request' &&
        (GENERATED.test(value) || (at.key === 'code' && /^\d{6,8}$/.test(value)));
      const isSaidAboutIt = inError && (/[\s\P{ASCII}]/u.test(value) || COMPLAINT.test(value));
      if (isCode || (isSecret && !isSaidAboutIt) || context.wasTyped?.(value))
        return JSON.stringify(hide(value, context));
      const masked = context.isNested ? maskText(value, context) : maskBody(value, '', { ...context, isNested: true });
      return masked === value ? token : JSON.stringify(masked);
    }
    return token;
  });
}

/** Under a secret's name, the entries of a list and an object's `value` are the secret. Its other members describe it. */
function isInherited({ inSecret, isList, key }: { inSecret: boolean; isList: boolean; key: string }): boolean {
  return inSecret && (isList || /^(value|id|key|access|refresh|old|new|current|first|second)$/.test(key));
}

function unquoted(string: string): string {
  try {
    return JSON.parse(string);
  } catch {
    return string.slice(1);
  }
}

/** Hidden fields and CSRF tags in HTML, and elements of XML. */
function maskMarkup(text: string, context: Context): string {
  return text
    .replace(/<(?:input|meta)\b[^<>]*>/gi, (tag) =>
      isSecretName(/\sname=["']?([^\s"'>]+)/.exec(tag)?.[1] ?? '') || /type=["']?password/i.test(tag)
        ? tag.replace(/(\s(?:value|content)=)("[^"]+"|'[^']+'|[^\s"'>]+)/, `$1"${MASK}"`)
        : tag,
    )
    .replace(/<([\w:.-]+)((?:\s[^<>]*)?>)([^<]+)/g, (whole, name, rest, value) =>
      (isSecretName(name) && value.trim()) || context.wasTyped?.(value)
        ? `<${name}${rest}${hide(value, context)}`
        : whole,
    );
}

/** `password: 'x'`, `"token": "x"` and `secret=x`, wherever they stand. */
function maskPairs(text: string, context: Context): string {
  const pair = new RegExp(PAIR);
  let [masked, from] = ['', 0];
  for (let match = pair.exec(text); match; match = pair.exec(text)) {
    const [, name = '', mark = '', quoted] = match;
    const start = match.index + name.length + mark.length;
    // The value of any other name may itself hold pairs.
    pair.lastIndex = start;
    if (!isSecretName(name) && !(quoted && context.wasTyped?.(quoted.replace(/^\\?["']|\\?["']$/g, '')))) continue;
    const written = quoted || (BARE_VALUE.exec(text.slice(start))?.[0] ?? '');
    const [, open = '', value = '', close = ''] = /^(\\?["']?)(.*?)(\\?["']?)$/s.exec(written) ?? [];
    pair.lastIndex = start + written.length;
    if (/^(Bearer|Basic)$/.test(value) || (context.kind !== 'request' && COMPLAINT.test(value))) continue;
    masked += `${text.slice(from, start)}${open}${hide(value, context)}${close}`;
    from = pair.lastIndex;
  }
  return masked + text.slice(from);
}
