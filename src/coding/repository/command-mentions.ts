// Finds the tools, commands and flags that a sentence names. Many are named by plain words, such as `open` or `text`.
import { escapeRegExp } from '../../text/text.ts';
import type { DeclaredCommand } from './module.ts';

const KIND = '(?:sub)?(?:command|tool|action|flag|option)s?';
/** A flag may be named by one of these, but in a sentence they are only grammar. */
const FUNCTION_WORD = /^(on|off|to|in|at|as|by|of|for|from|with|all|only|no|not|is|if|when|then)$/;
const AFTER_DETERMINER = /\b(?:an?|the|its|their|this|that|each|every|no|any|our|of) $/i;

/**
 * `marked` are those that the sentence shows to be names: by their spelling, by quotes, by the name of the `program`
 * before them, or by a word such as "command" beside them. `bare` is the first that may be a mere word.
 */
export function commandsNamedIn(task: string, commands: DeclaredCommand[], program: string) {
  const markBefore = new RegExp(`(?:[\`'"]|--|\\b(?:${escapeRegExp(program)}|${KIND}) )$`, 'i');
  const markAfter = new RegExp(`^(?: ${KIND}\\b| --)`);
  const found = commands.flatMap((command) =>
    spellingsOf(command).flatMap((spelling) =>
      [...task.matchAll(new RegExp(`(?<![\\w/.]|\\w-)${escapeRegExp(spelling)}(?![\\w/-]|\\.\\w)`, 'g'))].map(
        ({ index: start }) => {
          const end = start + spelling.length;
          const [before, after] = [task.slice(0, start), task.slice(end)];
          const isMarked = /[^a-z]/.test(spelling) || markBefore.test(before) || markAfter.test(after);
          return {
            command,
            start,
            end,
            isMarked,
            isProse: AFTER_DETERMINER.test(before) || FUNCTION_WORD.test(spelling),
          };
        },
      ),
    ),
  );
  // In `batch doubts`, `batch` is no mention of its own.
  const whole = found.filter(
    ({ start, end }) =>
      !found.some((other) => other.start <= start && other.end >= end && other.end - other.start > end - start),
  );
  const bare = whole.filter(({ isMarked, isProse }) => !isMarked && !isProse);
  const first = Math.min(...bare.map(({ start }) => start));
  return {
    marked: whole.filter(({ isMarked }) => isMarked).map(({ command }) => command),
    bare: bare.filter(({ start }) => start === first).map(({ command }) => command),
  };
}

/** A group of tools may put its folder's name before each of their names, as in `coding_impact`. */
function spellingsOf({ name, path }: DeclaredCommand): string[] {
  const folders = new Set(path.split('/').slice(0, -1));
  return [name, ...[...folders].flatMap((folder) => [`${folder}_${name}`, `${folder}.${name}`])];
}
