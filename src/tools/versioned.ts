// The text of a JSON file with a version, which people may have edited by hand.
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { z } from 'zod';
import { SurefootError } from '../contracts/errors.ts';
import { lineAt, quote } from '../text/text.ts';
import { complaintAbout, explain } from './parameters.ts';

export const VERSION = 1;

export class VersionedText<T> {
  protected readonly schema: z.ZodType<T>;
  readonly #source: string;
  readonly #advice: string;

  /** `source` names the text in a complaint. */
  constructor(source: string, schema: z.ZodType<T>, advice: string) {
    this.#source = source;
    this.schema = schema;
    this.#advice = advice;
  }

  /** No complaint quotes the file, which holds keys. */
  protected treeOf(text: string, next?: string): Node {
    // An empty file is what a failed save leaves. Reading it as the defaults would silently drop the user's limits.
    if (!text.trim()) throw this.complaint('it is empty', next ?? 'Restore the file, or remove it.');
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (error) {
      const what = printParseErrorCode(error.error)
        .replace(/(?<=.)[A-Z]/g, ' $&')
        .toLowerCase();
      throw this.complaint(`line ${lineAt(text, error.offset)} is not JSON: ${what}`, next);
    }
    if (tree?.type !== 'object') throw this.complaint('it must hold one JSON object', next);
    return tree;
  }

  parse(text: string, next?: string): T {
    const tree = this.treeOf(text, next);
    const repeated = repeatedKeyIn(tree);
    if (repeated)
      throw this.complaint(`line ${lineAt(text, repeated.offset)} gives ${quote(repeated.value, 40)} again`, next);
    const { version = VERSION, ...rest } = getNodeValue(tree);
    if (version !== VERSION)
      throw this.complaint(`its "version" is not ${VERSION}`, next ?? 'Upgrade Surefoot, or mend the file.');
    const parsed = this.schema.safeParse(rest, { error: complaintAbout });
    if (parsed.success) return parsed.data;
    throw this.complaint(explain(parsed.error, 'the file'), next);
  }

  protected complaint(why: string, next = this.#advice): SurefootError {
    return new SurefootError('usage', `cannot use ${this.#source}: ${why}`, { next });
  }
}

/** In JSON, a repeated key silently replaces the earlier one, which could drop a list of blocked sites. */
function repeatedKeyIn({ type, children = [] }: Node): Node | undefined {
  const keys = type === 'object' ? children.map((member) => member.children?.[0]) : [];
  const seen = new Set<string>();
  return keys.find((key) => seen.size === seen.add(key?.value).size) ?? children.map(repeatedKeyIn).find(Boolean);
}
