// Whether a name says that its value is secret: a field's label, or a name in a payload, a header or an address.
import type { FieldSecret, SecretKind } from '../contracts/secrets.ts';
import { SECRET_WORDS, type SecretWords } from '../lexicon/secrets.ts';

/** Of two phrases of one length, the earlier kind wins. */
const FIELD_KINDS = ['cvc', 'code', 'card', 'password'] as const;
const MAX_NAME_CHARS = 200;
/** A shorter phrase must be a word of its own: `pin` is not the end of `spin`. */
const MIN_JOINED_CHARS = 5;
/** Chinese, Japanese and Korean do not part their words. */
const UNSPACED = '\\u3040-\\ud7ff';

/** Names that only programs use, which are the same in every language. */
const PROGRAMS_NAMES = `secret, token, jwt, cookie, authorization, signature, credential, csrf, xsrf, nonce, viewstate,
  session id, sess id, session key, api key, access key, private key, secret key, subscription key, auth key, form key,
  wpnonce, code verifier, saml response, pass, pw, auth, bearer, sid, sig`;
/** A place in a list, and no credential. */
const CURSOR = /(page|next|continuation|pagination|sync) ?token$/;

/** In lower case and without accents, with one space between its words. */
function plainWords(text: string): string {
  return text
    .slice(-MAX_NAME_CHARS)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/[^a-z\d\u00df-\u1fff\u3040-\ud7ff]+/g, ' ')
    .trim();
}

const phrasesIn = (list: string) => list.split(',').map(plainWords).filter(Boolean);
const phrasesFor = (meaning: keyof SecretWords) =>
  Object.values(SECRET_WORDS).flatMap((words) => phrasesIn(words[meaning]));

/** The longest comes first. */
function anyOf(phrases: string[]): string {
  const sources = phrases
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => {
      const isJoined = phrase.length >= MIN_JOINED_CHARS || phrase >= '\u3040';
      return `${isJoined ? '' : '(?<![a-z])'}${phrase.replaceAll(' ', ' ?')}`;
    });
  return `(?:${sources.join('|')})`;
}

function compile() {
  const ending = `s?(?: ?(?:\\d+|${phrasesFor('again').join('|')})){0,2}$`;
  const about = phrasesFor('about').join('|');
  const phrases = FIELD_KINDS.map((kind) => [kind, anyOf(phrasesFor(kind))] as const);
  const programs = `${anyOf(phrasesIn(PROGRAMS_NAMES))}|(?<![a-z])(?:session|assertion)`;
  return {
    inName: phrases.map(([kind, source]) => [kind, new RegExp(source + ending)] as const),
    ofProgram: new RegExp(`(?:${programs})${ending}`),
    inLabel: phrases.map(([kind, source]) => [kind, new RegExp(`${source}(?:(?<=[${UNSPACED}])|(?![a-z]))`)] as const),
    aboutBefore: new RegExp(`(?<![a-z])(?:${about})(?: your| a)? ?$`),
    aboutAfter: new RegExp(`^ ?(?:de )?(?:${about})(?![a-z])`),
  };
}

/** Every frame and every command loads this file, and most never ask. */
let compiled: ReturnType<typeof compile> | undefined;
function patterns() {
  compiled ??= compile();
  return compiled;
}

/** What a name ends with says what it holds: `user[new_password]` is a password, and `password_hint` is none. */
export function kindOfName(name: string): SecretKind | undefined {
  const { inName, ofProgram } = patterns();
  const words = plainWords(name);
  const [kind] = inName.find(([, pattern]) => pattern.test(words)) ?? [];
  return kind ?? (ofProgram.test(words) && !CURSOR.test(words) ? 'token' : undefined);
}

/** For the name of a payload's field, a header or an address's parameter. Tokens against forgery count. */
export const isSecretName = (name: string): boolean => kindOfName(name) !== undefined;

/** A label is a phrase for a person, so its secret may stand anywhere in it: "Enter the 6-digit code that we sent". */
export function kindOfLabel(label: string): FieldSecret | undefined {
  const { inLabel, aboutBefore, aboutAfter } = patterns();
  const words = plainWords(label);
  const found = inLabel.flatMap(([kind, pattern]) => {
    const match = pattern.exec(words);
    return match ? { kind, from: match.index, to: match.index + match[0].length } : [];
  });
  const [longest] = found.toSorted((a, b) => b.to - b.from - (a.to - a.from));
  if (!longest) return undefined;
  const isAboutIt = aboutBefore.test(words.slice(0, longest.from)) || aboutAfter.test(words.slice(longest.to));
  return isAboutIt ? undefined : longest.kind;
}
