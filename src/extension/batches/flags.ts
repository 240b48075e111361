// The table's reader names the flag that settles a doubt. In the panel, each of those flags is a control.
import { type Advice, type AdvicePart, adviceIn, withHint } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { useWords } from './words.ts';

export function useWithoutFlags() {
  const words = useWords();
  const controls: Record<string, string | undefined> = words.controls;
  const conventions: Record<string, string | undefined> = words.conventions;
  const named = (part: AdvicePart): AdvicePart => {
    if (typeof part === 'string' || !('flag' in part) || !controls[part.flag]) return part;
    return conventions[part.operand ?? ''] ?? (part.flag === 'journal' ? 'batch' : `“${controls[part.flag]}”`);
  };
  const advice = (given: Advice): Advice => [given].flat().map(named);
  const error = (thrown: unknown) => {
    if (!(thrown instanceof SurefootError)) return thrown;
    const { cause, details, hints } = thrown.advice;
    const next = adviceIn(thrown.advice);
    return new SurefootError(thrown.code, advice(withHint(thrown.message, hints)), {
      cause,
      next: next && advice(next),
      details: details?.map((line) => advice(withHint(line, hints))),
    });
  };
  return { advice, error };
}
