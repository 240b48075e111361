// A target in words that find its element again on another day, and for another row.
import type { ElementMeaning } from '../../contracts/engine.ts';
import { hasPlaceholder, literal, placeholdersIn } from '../template.ts';
import type { Samples } from './samples.ts';

export interface Wording {
  target: string;
  /** The texts by which it names the element's record. */
  context?: string[];
  /** No other element of the page would have matched. */
  isUnique: boolean;
  /** It is in a record that no parameter chooses. */
  isUnkeyed: boolean;
}

/** For these roles the locator matches a part of the name, so "Ann" would find "Anna". */
const NAMED_IN_PART = /^(cell|rowheader|columnheader|heading|paragraph|img|text)$/;

const quoted = (template: string) => `"${template.replace(/["\\]/g, '\\$&')}"`;
export const within = (texts: string[]): string => texts.map((text) => `[in=${quoted(text)}]`).join('');

/** A target, after the step that leads into its element's frame. */
export function inFrameOf({ frame }: ElementMeaning, samples: Samples, target: string): string {
  return frame ? `role=iframe[name=${quoted(samples.inShown(frame))}] >> ${target}` : target;
}

/** `earlier` are the parameters that the steps before have used, as a search does. */
export function wordingOf(meaning: ElementMeaning, samples: Samples, earlier: Set<string>): Wording | undefined {
  const { role, field, labelled, listed, row, alone, apart } = meaning;
  // A form's label is the same for every row, even if it happens to hold a sample.
  const name = field && !row ? literal(meaning.name) : samples.inShown(meaning.name);
  const keys = keysOf(meaning, samples, earlier);
  const context = keys.length > 0 || alone || !apart ? keys : [samples.inShown(apart)];

  const isRow = role === row && keys.length > 0;
  const isText = !isRow && (!listed || role === 'text' || (NAMED_IN_PART.test(role) && hasPlaceholder(name)));
  if (!isRow && (name.endsWith('…') || (isText && !name))) return undefined;
  const isInRow = isText && row !== undefined && context.length > 0;

  const steps: string[] = [];
  if (meaning.headsRow && row && keys.length > 0 && !hasPlaceholder(name)) {
    const target = inFrameOf(meaning, samples, `role=${row}${within(keys)} >> th, [role=rowheader] >> role=link`);
    return { target, isUnique: true, isUnkeyed: false };
  }
  if (isRow || isInRow) steps.push(`role=${row}${within(context)}`);
  if (isText) steps.push(`text=${quoted(name)}`);
  else if (labelled && name && context.length === 0) steps.push(`label=${quoted(name)}`);
  else if (!isRow) steps.push(`role=${role}${name && `[name=${quoted(name)}]`}${within(context)}`);

  const target = inFrameOf(meaning, samples, steps.join(' >> '));
  const isList = row !== undefined && (!alone || (!field && role !== 'link' && earlier.size > 0));
  return {
    target,
    context: isRow || (isText && !isInRow) ? [] : context,
    isUnique: alone || isInRow || (!isText && context.length > 0),
    isUnkeyed: isList && !hasPlaceholder(target),
  };
}

/**
 * The texts that identify the element's record by the row's values. They are used even if the record is the only one
 * now, since another row's search may list several. Values that earlier steps used are preferred: any other may be a
 * new value, which the record has only by chance.
 */
function keysOf(
  { name, role, context, row, field, alone }: ElementMeaning,
  samples: Samples,
  earlier: Set<string>,
): string[] {
  const isListed = row !== undefined || !alone;
  const isKey = (text: string) => (isListed ? hasPlaceholder(text) : !field && /^\{\{[^{}]+\}\}$/.test(text));
  const texts = row && NAMED_IN_PART.test(role) ? [name, ...context] : context;
  const keys = texts.map((text) => samples.inShown(text)).filter(isKey);
  const sought = keys.filter((key) => placeholdersIn(key).some((each) => earlier.has(each.name)));
  return sought.length > 0 ? sought : keys;
}
