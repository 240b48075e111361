// The secrets in an address: in its user info, its path, its query and its fragment.
// Every pattern here takes linear time, since the address may be a page's.
import type { SecretKind } from '../contracts/secrets.ts';
import { kindOfName } from './names.ts';
import { cardNumbersIn, JWT, looksGenerated } from './shapes.ts';

export interface AddressSecret {
  kind: SecretKind;
  /** Its parameter's, if it has one. */
  name: string | undefined;
  /** As the address spells it. */
  written: string;
  /** False for a short `code` or `key`, which may as well name a record. */
  isCertain: boolean;
}

type Mask = (secret: AddressSecret) => string;

/** A secret in OAuth and in single sign-on. Elsewhere, these name an error or a record. */
const DOUBTFUL_NAME = /^(code|key|session|ticket)$/i;
const CONSTANT = /^[A-Z]+(_[A-Z]+)*$/;
const PARAMETER = /(^|[?&#;])([\w.%[\]-]{1,100})=((?:[^&#\s"'<>]|'(?=\w))+)/g;
/** An address may carry another as a parameter. */
const NESTED_PARAMETER = /(^|\?|%3F|%26|%23)([\w-]{1,100})(=|%3D)((?:(?!%26).)+?(?=%26|%3F|\?|$))/gi;
/** In a path, an id and a token look alike. Only the words before one can tell. */
const LEADS_TO_TOKEN =
  /(^|[/_.-])(tokens?|secret|(api-?)?key|reset|recover|confirm|verify|verification|activate|activation|invit(e|ation)s?|magic|unsubscribe|(web)?hooks?|auth|(log|sign)-?in)(?=[/_.-]|$)/i;
const PATH = /^((?:[a-z][\w+.-]{0,30}:\/\/[^/?#\s]*)?)(\/[^?#\s]*(?:#!?\/[^?\s]*)?)/i;
/** How many of the segments before a token may name it, as in `/reset/USER/TOKEN`. */
const LEAD_SEGMENTS = 2;

export const decoded = (written: string): string => new URLSearchParams(`x=${written}`).get('x') ?? '';

/** For a parameter of an address, or a field of a form. */
export function secretIn(name: string, value: string): Pick<AddressSecret, 'kind' | 'isCertain'> | undefined {
  if (DOUBTFUL_NAME.test(name)) {
    if (CONSTANT.test(value) || (/^ticket$/i.test(name) && !looksGenerated(value))) return undefined;
    return { kind: 'token', isCertain: looksGenerated(value) };
  }
  const kind = kindOfName(name) ?? (cardNumbersIn(value)[0] === value ? 'card' : undefined);
  // `?reset_password=1` is a switch.
  return kind && { kind, isCertain: !/^(\d{1,2}|true|false|yes|no|on|off|null|undefined)$/i.test(value) };
}

/** For any text that may hold addresses. */
export function maskParameters(text: string, mask: Mask): string {
  const masked = (name: string, written: string) => {
    const secret = secretIn(decoded(name), decoded(written));
    return secret && mask({ ...secret, name: decoded(name), written });
  };
  const nested = (value: string) =>
    value.replace(NESTED_PARAMETER, (_, mark, name, is, inner) => mark + name + is + (masked(name, inner) ?? inner));
  return text.replace(PARAMETER, (_, mark, name, value) => `${mark}${name}=${masked(name, value) ?? nested(value)}`);
}

function maskPath(path: string, mask: (written: string) => string): string {
  const segments = path.split('/');
  const leads = (at: number) =>
    segments.slice(Math.max(0, at - LEAD_SEGMENTS), at).some((segment) => LEADS_TO_TOKEN.test(segment));
  return segments
    .map((segment, at) =>
      /^[\w%=~:-]+$/.test(segment) && looksGenerated(segment) && leads(at) ? mask(segment) : segment,
    )
    .join('/');
}

/** The address, whole or relative, with what `mask` gives in place of each secret. */
export function maskAddress(address: string, mask: Mask = () => '…'): string {
  const token = (written: string) => mask({ kind: 'token', name: undefined, written, isCertain: true });
  return maskParameters(address, mask)
    .replace(/(?<=:\/\/)[^\s/?#"'<>]+(?=@)/g, token)
    .replace(JWT, token)
    .replace(PATH, (_, origin, path) => origin + maskPath(path, token));
}

export const withoutUserInfo = (address: string): string => address.replace(/^(\s*[\w+.-]+:\/\/)[^/?#]*@/, '$1');

/** All but its user info. */
export function secretsInAddress(address: string): AddressSecret[] {
  const secrets: AddressSecret[] = [];
  maskAddress(withoutUserInfo(address), (secret) => {
    secrets.push(secret);
    return '';
  });
  return secrets;
}
