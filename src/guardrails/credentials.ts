// Validates the secrets that a user stores, and hides API keys when settings are shown.
import { SurefootError } from '../contracts/errors.ts';
import { showUrl } from '../values/urls.ts';
import { MAX_SECRET_CHARS, MIN_SECRET_CHARS } from './secrets.ts';

const SECRET_NAME = /^[a-z\d][\w.-]{0,63}$/i;

export function checkSecretName(name: string): void {
  if (!SECRET_NAME.test(name))
    throw new SurefootError('usage', 'that cannot name a secret', {
      cause: 'secret-name',
      next: 'Use up to 64 letters, digits, dots, dashes and underscores.',
    });
}

export function checkSecretValue(value: string): void {
  if (value.trim().length < MIN_SECRET_CHARS || value.length > MAX_SECRET_CHARS || /[\r\n]/.test(value))
    throw new SurefootError('usage', `a secret is one line of ${MIN_SECRET_CHARS} to ${MAX_SECRET_CHARS} characters`, {
      cause: 'secret-value',
      about: { min: MIN_SECRET_CHARS, max: MAX_SECRET_CHARS },
      next: 'Nothing was stored.',
    });
}

export function secretOrigin(address: string): string {
  const url = address.includes('://')
    ? address
    : `${/^(localhost|127\.)/.test(address) ? 'http' : 'https'}://${address}`;
  // A lone word is more likely the value than a host.
  if (/^https?:/i.test(url) && /[.:]|^localhost/.test(address) && URL.canParse(url) && !url.includes('*'))
    return new URL(url).origin;
  // The message does not quote the argument, which may be the secret itself in the wrong place.
  throw new SurefootError('usage', 'one of the origins is not an origin', {
    cause: 'secret-site',
    next: 'Give one such as https://example.com. The value is asked for, or read from stdin.',
  });
}

/** A `JSON.stringify` replacer that hides API keys, also in an MCP server's headers, variables, arguments and path. */
export function withoutKeys(key: string, value: unknown): unknown {
  if (key === 'headers' || key === 'env')
    return Object.fromEntries(Object.keys(value ?? {}).map((name) => [name, '…']));
  if (key === 'args' && Array.isArray(value)) return value.map(() => '…');
  if (typeof value !== 'string') return value;
  if (key === 'url') return showUrl(value).replace(/(?<=\/\/[^/]*\/).+/, '…');
  return key === 'baseUrl' ? showUrl(value) : key === 'apiKey' ? '…' : value;
}
