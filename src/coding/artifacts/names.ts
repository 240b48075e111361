// One name, in each of the ways that code spells it.
import { z } from 'zod';

export interface Names {
  /** LinkCheck */
  pascal: string;
  /** linkCheck */
  camel: string;
  /** link-check */
  kebab: string;
  /** link_check */
  snake: string;
  /** LINK_CHECK */
  constant: string;
  /** linkcheck, as in a JVM package */
  flat: string;
  /** Link check */
  title: string;
}

/** The lower-case words of a name: parse, html5 and page for `parseHTML5Page`. */
export function identifierWords(name: string): string[] {
  return (name.match(/[A-Z]+\d*(?![a-z])|[A-Z]?[a-z][a-z\d]*|\d+/g) ?? []).map((word) => word.toLowerCase());
}

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export function namesOf(name: string): Names {
  const words = identifierWords(name);
  return {
    pascal: words.map(capital).join(''),
    camel: words.map((word, at) => (at === 0 ? word : capital(word))).join(''),
    kebab: words.join('-'),
    snake: words.join('_'),
    constant: words.join('_').toUpperCase(),
    flat: words.join(''),
    title: capital(words.join(' ')),
  };
}

/** A name from which identifiers and file names are derived. */
export const artifactNameSchema = z
  .string()
  .max(64)
  .regex(/^[A-Za-z][A-Za-z\d]*([-_ ][A-Za-z\d]+)*$/, 'must be words of letters and digits, such as link-check');

export const slugSchema = z
  .string()
  .max(64)
  .regex(/^[a-z\d]+(-[a-z\d]+)*$/, 'must be lowercase letters, digits and single inner hyphens');

export const identifierSchema = z
  .string()
  .max(40)
  .regex(/^[A-Za-z]\w*$/, 'must be letters, digits and underscores, and start with a letter');

/** An npm scope, or a JVM package. */
export const packageSchema = z
  .string()
  .max(200)
  .regex(/^@?[A-Za-z\d][\w-]*(\.[\w-]+)*$/, 'must be an npm scope such as @acme, or a package such as com.acme.seo');
