// Renaming in one pass, so that what one rule has written no other rewrites, and two names can swap.
import { escapeRegExp } from '../../../text/text.ts';
import { type Names, namesOf } from '../names.ts';

interface Place {
  before: string;
  after: string;
  /** Whether the match is in a file's path, as opposed to its text. */
  isPath: boolean;
}

export interface RenameRule {
  /** A regular expression with no groups that capture. */
  pattern: string;
  replace(found: string, place: Place): string;
}

const NEARBY_CHARS = 8;
/** What follows a name that is used as a file's or a folder's name. */
const FILE_AFTER = /^(\/|\.([cm]?[jt]sx?|json|md|test|spec|css|html)\b(?!\())/;

/** Combines rules into one function. Where several match at one place, the first wins. */
export function rewriter(rules: RenameRule[]): (text: string, isPath?: boolean) => string {
  const all = new RegExp(rules.map(({ pattern }) => `(${pattern})`).join('|'), 'g');
  return (text, isPath = false) =>
    text.replace(all, (found, ...groups) => {
      const at: number = groups[rules.length];
      const before = text.slice(Math.max(0, at - NEARBY_CHARS), at);
      const after = text.slice(at + found.length, at + found.length + NEARBY_CHARS);
      return (rules[groups.indexOf(found)] as RenameRule).replace(found, { before, after, isPath });
    });
}

/** Matches exactly `from`, but not inside a longer identifier. `before` and `after` are lookaround patterns. */
export function exactRename(
  from: string,
  to: string,
  { before = '(?<![\\w$])', after = '(?![\\w$])' } = {},
): RenameRule {
  return { pattern: before + escapeRegExp(from) + after, replace: () => to };
}

/** Matches a name in every case style. With `part`, also as whole words inside a longer identifier. */
export function caseForms(from: string, to: Names, extent: 'whole' | 'part'): RenameRule {
  const { pascal, camel, kebab, snake, constant, flat } = namesOf(from);
  const sides = {
    whole: () => ['(?<!\\w)', '(?!\\w)'],
    part(form: string) {
      if (form === constant) return ['(?<![A-Z])', '(?![a-z]|[A-Z](?![a-z]))'];
      // In `\nseo`, the n belongs to the escape, so `seo` still starts a word.
      return /^[A-Z]/.test(form) ? ['', '(?![a-z])'] : ['(?:(?<![A-Za-z\\d])|(?<=\\\\[nt]))', '(?![a-z])'];
    },
  }[extent];
  const forms = [...new Set([pascal, camel, kebab, snake, constant, flat, from])];
  return {
    pattern: forms.map((form) => sides(form).join(escapeRegExp(form))).join('|'),
    replace(found, { before, after, isPath }) {
      // SEO in SEOReport is a word of a Pascal-case name.
      const isAcronym = !found.includes('_') && (/^[A-Z]/.test(after) || /[a-z]$/.test(before));
      if (found === constant) return isAcronym ? to.pascal : to.constant;
      if (/^[A-Z]/.test(found)) return to.pascal;
      if (camel !== kebab)
        return found === kebab ? to.kebab : found === snake ? to.snake : found === flat ? to.flat : to.camel;
      // A single word is the same in every lower-case style, so the characters around it decide the style.
      if (/^[A-Z]/.test(after)) return to.camel;
      if (before.endsWith('_') || after.startsWith('_')) return to.snake;
      const isSlug = isPath || /[-/]$/.test(before) || after.startsWith('-') || FILE_AFTER.test(after);
      return isSlug ? to.kebab : to.camel;
    },
  };
}
