/** Text as a person reads it: runs of white space are one space, and invisible marks are gone. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g, '')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

export function shorten(text: string, max: number): string {
  if (text.length <= max) return text;
  return `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Quotes text from a page or a user, so that it can neither start a line of a reply nor steer a terminal. */
export function quote(text: string, max = Number.POSITIVE_INFINITY): string {
  return harmless(JSON.stringify(shorten(text, max)));
}

/** As safe as `quote`, for text that should read as it would be typed, such as an address or a target. */
export function plain(text: string, max?: number): string {
  return quote(text, max)
    .slice(1, -1)
    .replace(/\\(["\\])/g, '$1');
}

/** The same JSON, with the line breaks and controls escaped that JSON itself lets through. */
export function harmless(json: string): string {
  return json.replace(
    /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Counted from 1. A lone CR ends a line only in a text that has no other line ends. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(text.includes('\n') ? '\n' : '\r').length;
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** The first `max` entries, and a last one that counts the rest. */
export function capped<Entry>(entries: Entry[], max: number): (Entry | string)[] {
  return entries.length <= max ? entries : [...entries.slice(0, max), `… and ${entries.length - max} more`];
}

/** For text that is kept. It is copied, because a slice holds on to the whole string that it was cut from. */
export function clip(text: string, max: number): string {
  return structuredClone(shorten(text, max));
}
