// Advice names commands and flags. A shell, a model and the panel each know those by other names, or not at all.

/** `command` is what follows `surefoot` in a shell, and `flag` what follows the two dashes. */
export type AdvicePart = string | { command: string } | { flag: string; operand?: string };

/** A plain string names neither a command nor a flag. */
export type Advice = string | AdvicePart[];

export const command = (words: string): AdvicePart => ({ command: words });
export const flag = (name: string, operand?: string): AdvicePart => ({ flag: name, ...(operand && { operand }) });

/** As in advise`Run ${command('snapshot')}, or give it longer with ${flag('timeout')}.` */
export function advise(texts: TemplateStringsArray, ...values: (AdvicePart | Advice | number)[]): AdvicePart[] {
  const parts = texts.flatMap((text, at) => [text, values[at] ?? ''].flat());
  return parts.map((part) => (typeof part === 'number' ? String(part) : part)).filter((part) => part !== '');
}

export function joined(entries: Advice[], separator: string): AdvicePart[] {
  return entries.flatMap((entry, at) => (at > 0 ? [separator, entry].flat() : entry));
}

/** Advice in the words of one door, which says with `name` what it calls a command or a flag. */
export function spoken(advice: Advice, name: (part: Exclude<AdvicePart, string>) => string): string {
  return [advice]
    .flat()
    .map((part) => (typeof part === 'string' ? part : name(part)))
    .join('');
}

export function inShell(advice: Advice): string {
  return spoken(advice, (part) =>
    'command' in part ? `\`surefoot ${part.command}\`` : `--${part.flag}${part.operand ? ` ${part.operand}` : ''}`,
  );
}

/** Those that name a command or a flag. They go beside the lines that were made of them, for the other doors. */
export function hintsAmong(entries: (Advice | undefined)[]): AdvicePart[][] {
  return entries.filter(
    (entry): entry is AdvicePart[] => Array.isArray(entry) && entry.some((part) => typeof part !== 'string'),
  );
}

/** The advice that a line was made of, if `hints` has it. */
export function withHint(line: string, hints: AdvicePart[][] = []): Advice {
  const hint = hints.find((each) => line.endsWith(inShell(each)));
  return hint ? [line.slice(0, -inShell(hint).length), ...hint] : line;
}

/** How an outcome or an error holds its advice. */
export interface Next {
  /** What the caller can do, in a shell's words. */
  next?: string | undefined;
  /** The same in parts, if it names a command or a flag. */
  nextParts?: AdvicePart[] | undefined;
}

export function nextOf(advice: Advice | undefined): Next {
  if (advice === undefined) return {};
  const [nextParts] = hintsAmong([advice]);
  return { next: inShell(advice), ...(nextParts && { nextParts }) };
}

export const adviceIn = ({ next, nextParts }: Next): Advice | undefined => nextParts ?? next;
