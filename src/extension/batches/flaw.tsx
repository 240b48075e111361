import { problemsOf, type TableProblem } from '../../batches/table/findings.ts';
import { worded } from '../../batches/words/kinds.ts';
import { type Cause, SurefootError } from '../../contracts/errors.ts';
import { explain } from '../../wording/troubles/index.ts';
import { Failure, Notice } from '../components/notice.tsx';
import { useLanguage } from '../words.ts';
import { useTableWords } from './table-words.ts';

const MAX_LISTED = 8;
const QUESTIONS: (Cause | undefined)[] = ['table-columns', 'table-sheet', 'table-encoding', 'table-hidden'];

const isOpen = ({ kind }: TableProblem) => kind === 'two-meanings' || kind === 'short-year';

/** Why a file cannot be run yet. What a control below settles is a question, and no fault of the file's. */
export function Flaw({ error }: { error: unknown }) {
  const words = useTableWords();
  const language = useLanguage();
  const problems = problemsOf(error);
  if (!(error instanceof SurefootError)) return <Failure error={error} />;
  const areOpen = problems.length > 0 && problems.every(isOpen);
  const isQuestion = areOpen || QUESTIONS.includes(error.advice.cause);
  if (!isQuestion && problems.length === 0) return <Failure error={error} />;
  const [what, next] = areOpen ? words.question : explain(error.advice, language);
  return (
    <Notice tone={isQuestion ? 'info' : 'bad'}>
      <strong>{what}</strong>
      {problems.length > 0 && (
        <ul className="notes">
          {problems.slice(0, MAX_LISTED).map((problem, at) => (
            <li key={at}>{worded(words.problems, problem)}</li>
          ))}
          {problems.length > MAX_LISTED && <li>{words.more(problems.length - MAX_LISTED)}</li>}
        </ul>
      )}
      <p>{next}</p>
    </Notice>
  );
}
