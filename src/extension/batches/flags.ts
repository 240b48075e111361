// The table's reader names the flag that settles a doubt. In the panel, each of those flags is a control.
import { isSurefootError, SurefootError } from '../../contracts/errors.ts';
import { useWords } from './words.ts';

const FLAG = /--(dates|decimal|sheet|key|column|journal)\b(?: (dmy|mdy|ymd|point|comma)\b| NAME| (?:\S+=)?HEADER)?/g;

export function useWithoutFlags() {
  const { controls, conventions } = useWords();
  const text = (line: string) =>
    line.replace(FLAG, (_, flag: keyof typeof controls, value?: keyof typeof conventions) =>
      value ? conventions[value] : flag === 'journal' ? 'batch' : `“${controls[flag]}”`,
    );
  const error = (thrown: unknown) => {
    if (!isSurefootError(thrown)) return thrown;
    const { next, details } = thrown.advice;
    return new SurefootError(thrown.code, text(thrown.message), {
      next: next && text(next),
      details: details?.map(text),
    });
  };
  return { text, error };
}
