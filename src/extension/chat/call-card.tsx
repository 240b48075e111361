import { describeCall } from '../../agent/describe.ts';
import type { ModelCall } from '../../agent/model.ts';
import { errorIn, outcomesIn } from '../../tools/reply.ts';
import type { Result } from '../../tools/tool.ts';
import { STANDINGS } from '../../wording/standing-words.ts';
import { titleOfTool } from '../../wording/tools.ts';
import { explain } from '../../wording/troubles/index.ts';
import { Badge } from '../components/badge.tsx';
import { Spinner } from '../components/button.tsx';
import { Folded } from '../components/folded.tsx';
import { OutcomeView } from '../components/outcome.tsx';
import { Lines } from '../components/technical.tsx';
import { useLanguage } from '../words.ts';

/** One call of the model's: what it is, and once it has answered, what became of each of its actions. */
export function CallCard({ call, result, isLive }: { call: ModelCall; result: Result | undefined; isLive: boolean }) {
  const title = titleOfTool(call.tool, useLanguage()) ?? call.tool;
  const outcomes = result ? outcomesIn(result) : [];
  return (
    <section className="call" aria-label={title}>
      {outcomes.map((outcome, at) => (
        <OutcomeView key={at} outcome={outcome} intended={actionAt(call, at)} isBrief />
      ))}
      {outcomes.length === 0 && <Reading title={title} call={call} result={result} isLive={isLive} />}
    </section>
  );
}

/** The input is the model's, and may have any shape. */
function actionAt({ input }: ModelCall, at: number): string | undefined {
  const name = (input as { actions?: ({ do?: unknown } | null)[] } | null)?.actions?.[at]?.do;
  return typeof name === 'string' ? name : undefined;
}

interface ReadingProps {
  title: string;
  call: ModelCall;
  result: Result | undefined;
  isLive: boolean;
}

function Reading({ title, call, result, isLive }: ReadingProps) {
  const language = useLanguage();
  const standing = result?.data.stopped ? 'stopped' : result?.exit ? 'not-done' : undefined;
  const error = result && standing === 'not-done' ? errorIn(result) : undefined;
  const head = (
    <>
      <span className="grow">
        {title}
        {error && <span className="quiet asked">{explain({ code: error.code, ...error.advice }, language)[0]}</span>}
      </span>
      {!result && isLive && <Spinner />}
      {standing && <Badge tone={standing === 'stopped' ? 'plain' : 'warn'}>{STANDINGS[language][standing][0]}</Badge>}
    </>
  );
  const answer = result ? ['', ...result.lines, ...(result.body ? [result.body] : [])] : [];
  return (
    <Folded title={head}>
      <Lines lines={[...describeCall(call), ...answer]} />
    </Folded>
  );
}
