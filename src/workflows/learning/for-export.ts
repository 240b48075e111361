// What a step keeps only for its exported test: a locator that other tools can follow, and its widget's moves.
import type { ElementMeaning } from '../../contracts/engine.ts';
import type { Move } from '../../contracts/moves.ts';
import type { Step } from '../step.ts';
import { hasPlaceholder, placeholder, placeholdersIn } from '../template.ts';
import type { Samples } from './samples.ts';
import { type Wording, within } from './wording.ts';

/** `wording` is missing if the step kept its target as it was given. */
export function forExport(
  step: Step,
  meaning: ElementMeaning | undefined,
  wording: Wording | undefined,
  samples: Samples,
): Pick<Step, 'locator' | 'moves'> {
  if (!meaning?.standard || step.on === undefined) return {};
  const locator = locatorOf(step.on, meaning, wording, samples);
  const moves = meaning.moves?.map((move) => withParameters(move, step, samples));
  return { ...(locator !== step.on && { locator }), ...(moves && { moves }) };
}

function locatorOf(on: string, meaning: ElementMeaning, wording: Wording | undefined, samples: Samples): string {
  const { standard = '', frames = [], role, row, field, moves } = meaning;
  const inFrames = (target: string) => [...frames, target].join(' >> ');
  const { context } = wording ?? {};
  // A row, a text and a point are found in the same way by any tool. So is what the caller has spelt out in CSS.
  const isKept = !context || role === row || role === 'text' || meaning.offset !== undefined;
  if (isKept && !(moves && !wording && meaning.alone)) {
    const namesFrame = /^(role=)?i?frame\b/.test(on);
    return namesFrame ? on : inFrames(on);
  }
  const own = field && !row ? standard.replaceAll('{{', '{{{{') : samples.inTarget(standard);
  if (!context?.length || (meaning.alone && !row)) return inFrames(own);
  const record = row && context.some(hasPlaceholder) ? row : 'record';
  return inFrames(
    record === 'record' && on.startsWith(`${own}[in=`) ? on : `role=${record}${within(context)} >> ${own}`,
  );
}

function withParameters({ form, ...move }: Move, step: Step, samples: Samples): Move {
  const [whole] = placeholdersIn(String(step.value));
  const takesText = move.value !== undefined && !/^(press|clear|unknown)$/.test(move.do);
  const value = !takesText
    ? move.value
    : form && whole && samples.isMoment(whole.name)
      ? placeholder(whole.name, form)
      : samples.inValue(move.value ?? '');
  const entries = Object.entries({ ...move, value: value === step.value ? undefined : value });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined && each !== false)) as unknown as Move;
}
