// A workflow's steps in a person's words. They are still templates, so that their parameters can be marked.
import { parseTarget, type Selector } from '../../contracts/target.ts';
import type { Step } from '../../workflows/step.ts';
import { placeholdersIn } from '../../workflows/template.ts';
import type { useStepWords } from './step-words.ts';

type Words = ReturnType<typeof useStepWords>;

/** A parameter that stands alone needs no quotes. */
function quoted(text: string): string {
  return placeholdersIn(text).length === 1 && /^\{\{.*\}\}$/.test(text) ? text : `“${text}”`;
}

function selectorsOf(target: string): Selector[] {
  try {
    return parseTarget(target).selectors;
  } catch {
    // A parameter may stand where the syntax wants a number.
    return [];
  }
}

/** What is known only by its place in the page's code has no words, and is "an element". */
function targetOf(target: string, words: Words): string {
  if (!target) return '';
  const parts = selectorsOf(target).flatMap((selector) => {
    if (selector.by === 'text' || selector.by === 'label') return quoted(selector.query);
    if (selector.by !== 'role') return selector.by === 'nth' ? [] : words.unnamed;
    const { role, name, within = [] } = selector;
    const element = words.element(words.roles[role] ?? words.otherRole(role), name === undefined ? '' : quoted(name));
    return within.length > 0 ? words.within(element, within.map(quoted).join(words.separator)) : element;
  });
  const inner = parts.pop() ?? words.unnamed;
  return parts.filter((part) => part !== words.unnamed).reduceRight((text, outer) => words.inside(text, outer), inner);
}

/** The first value of some actions is a word of Surefoot's own. */
function valuesOf({ do: action, value = [] }: Step, words: Words): string {
  const [first = '', ...rest] = [value].flat();
  if (action === 'open') return first;
  if (action === 'dialog' && (first === 'accept' || first === 'dismiss'))
    return [...rest.map(quoted), words.answers[first]].join(words.separator);
  if (action === 'scroll') return words.directions[first] ?? first;
  if (action === 'read') return quoted(first);
  if (action === 'press') return [value].flat().join(words.separator).replaceAll('ControlOrMeta', 'Ctrl');
  return [value].flat().map(quoted).join(words.separator);
}

export function describeStep(step: Step, words: Words): string {
  const { do: action, on = '', to = '', secret, if: condition, ...rest } = step;
  const given = secret === undefined ? valuesOf(step, words) : words.secret(quoted(secret));
  const phrase = words.actions[action] ?? ((...parts) => [action, ...parts].join(' ').trim());
  const text = phrase(targetOf(on, words), given || (rest.by ? words.distance(rest.by) : targetOf(to, words)));
  const whole = 'submit' in rest && rest.submit ? words.thenEnter(text) : text;
  const either = rest.checked === undefined ? whole : words.orUntick(whole, rest.checked);
  return condition === undefined ? either : words.onlyIf(either, condition);
}

export function expectationsOf({ expect = {}, lookAt }: Step, words: Words): string[] {
  const expected = Object.entries(expect).flatMap(([kind, specs]) =>
    [specs ?? []].flat().map((spec) => {
      const word = words.expected[kind] ?? ((subject) => `${kind}: ${subject}`);
      if (typeof spec === 'boolean') return spec ? word('', '') : '';
      if (typeof spec === 'string') return word(/element/i.test(kind) ? targetOf(spec, words) : quoted(spec), '');
      const { on, is } = spec as { on: string; is: unknown };
      return word(
        targetOf(on, words),
        kind === 'value' ? quoted(String(is)) : (words.states[String(is)] ?? String(is)),
      );
    }),
  );
  return [...expected.filter(Boolean), ...(lookAt ? [words.lookAt(lookAt)] : [])];
}
