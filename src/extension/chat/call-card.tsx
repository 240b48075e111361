import { describeCall, describeResult } from '../../agent/describe.ts';
import type { ModelCall } from '../../agent/model.ts';
import { errorIn, outcomesIn } from '../../tools/reply.ts';
import type { Result } from '../../tools/tool.ts';
import { Badge } from '../components/badge.tsx';
import { Spinner } from '../components/button.tsx';
import { useExplain } from '../components/explain.ts';
import { Folded } from '../components/folded.tsx';
import { Lines, OutcomeView } from '../components/outcome.tsx';
import { useToolTitle } from './tool-titles.ts';
import { useWords } from './words.ts';

/** One call of the model's: what it asked for until there is a result, and then its verdicts. */
export function CallCard({ call, result, isLive }: { call: ModelCall; result: Result | undefined; isLive: boolean }) {
  const title = useToolTitle(call.tool);
  const outcomes = result ? outcomesIn(result) : [];
  return (
    <section className="call" aria-label={title}>
      {!result ? (
        <div className="folded-title">
          {isLive && <Spinner />}
          <div className="grow">
            {title}
            <p className="quiet asked">{describeCall(call).join('\n')}</p>
          </div>
        </div>
      ) : outcomes.length > 0 ? (
        outcomes.map((outcome, at) => <OutcomeView key={at} outcome={outcome} />)
      ) : (
        <Reading title={title} call={call} result={result} />
      )}
    </section>
  );
}

function Reading({ title, call, result }: { title: string; call: ModelCall; result: Result }) {
  const { failed } = useWords();
  const explain = useExplain();
  const hasFailed = result.exit !== 0;
  const error = errorIn(result);
  const [why] = explain({ message: error?.message ?? describeResult(result), cause: error?.advice.cause });
  const head = (
    <>
      <span className="grow">
        {title}
        {hasFailed && <span className="quiet asked">{why}</span>}
      </span>
      {hasFailed && <Badge tone="bad">{failed}</Badge>}
    </>
  );
  return (
    <Folded title={head}>
      <Lines lines={[...describeCall(call), '', ...result.lines, ...(result.body ? [result.body] : [])]} />
    </Folded>
  );
}
