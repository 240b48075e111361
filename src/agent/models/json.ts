// JSON as models write it.
import { JSONRepairError, jsonrepair } from 'jsonrepair';

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Where the object or list that opens at `start` ends, if it ever does. */
export function endOfValue(text: string, start: number): number | undefined {
  const closers: string[] = [];
  let quote: string | undefined;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (quote) {
      if (char === '\\') at++;
      else if (char === quote) quote = undefined;
    } else if (char === '"' || char === "'") quote = char;
    else if (char === '{' || char === '[') closers.push(char === '{' ? '}' : ']');
    else if (char === '}' || char === ']') {
      if (closers.pop() !== char) return undefined;
      if (closers.length === 0) return at + 1;
    }
  }
  return undefined;
}

/**
 * Repairs small errors, such as single quotes and trailing commas, but never a value that was cut off. Completing one
 * could turn half of an amount, or an action without its expectation, into a call.
 */
export function parseWhole(text: string): unknown {
  const source = text.trim();
  if (!/^[{[]/.test(source) || endOfValue(source, 0) !== source.length) return undefined;
  return parse(() => source) ?? parse(() => jsonrepair(source));
}

/** A tool's arguments are an object, which some models encode twice, and leave out if it is empty. */
export function parseArguments(text: string): Record<string, unknown> | undefined {
  if (/^\s*(null)?\s*$/.test(text)) return {};
  const inner = parse(() => text);
  const value = parseWhole(typeof inner === 'string' ? inner : text);
  return isObject(value) ? value : undefined;
}

function parse(source: () => string): unknown {
  try {
    return JSON.parse(source());
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof JSONRepairError || error instanceof RangeError)
      return undefined;
    throw error;
  }
}
