// What stands at the top of a batch's screens: why rows did not go through, and what the user should know before more do.
import { FilePen, Settings } from 'lucide-react';
import type { Pause } from '../../batches/batch.ts';
import type { BatchPlan } from '../../batches/plan.ts';
import { mismatchesOf } from '../../batches/warnings.ts';
import { worded } from '../../batches/words/kinds.ts';
import { tellRow, tellTrouble } from '../../batches/words/reasons.ts';
import { explain } from '../../wording/troubles/index.ts';
import type { Reported } from '../../workflows/rows.ts';
import { Button } from '../components/button.tsx';
import { Failure, Notice } from '../components/notice.tsx';
import { Technical } from '../components/technical.tsx';
import { useLanguage } from '../words.ts';
import type { RunEnding } from './running.ts';
import { useWords } from './words.ts';

const MAX_REASONS = 3;

export function Mismatches({ plan }: { plan: BatchPlan }) {
  const words = useWords();
  const mismatches = mismatchesOf(plan);
  if (mismatches.length === 0) return null;
  return (
    <Notice tone="warn">
      {mismatches.map((mismatch) => (
        <p key={mismatch.kind}>{worded(words.mismatches, mismatch)}</p>
      ))}
    </Notice>
  );
}

export function ReadOnly() {
  const words = useWords();
  const [what, next] = explain({ cause: 'batch-read-only' }, useLanguage());
  return (
    <Notice tone="warn">
      <p>{what}</p>
      <p>{next}</p>
      <Button icon={Settings} onPress={() => chrome.runtime.openOptionsPage()}>
        {words.toOptions}
      </Button>
    </Notice>
  );
}

/** The commonest reasons. They come from the journal, so they are there whenever the batch is opened. */
export function Reasons({ rows, onMend }: { rows: Reported[]; onMend?(): void }) {
  const words = useWords();
  const language = useLanguage();
  const troubled = rows.filter(({ status, reason }) => status === 'failed' || (status === 'pending' && reason));
  const alike = Map.groupBy(troubled, ({ status, reason }) => `${status} ${tellTrouble(reason, language)?.[0]}`);
  const groups = [...alike.values()].sort((a, b) => b.length - a.length);
  if (groups.length === 0) return null;
  const isInFile = troubled.some(({ reason }) => reason?.kind === 'refused' || reason?.kind === 'invalid');
  const others = groups.slice(MAX_REASONS).flat().length;
  return (
    <Notice tone="bad">
      {groups.slice(0, MAX_REASONS).map((group) => {
        const first = group[0] as Reported;
        const { why, next } = tellRow(first, language);
        const heading = first.status === 'failed' ? words.notSaved : words.notSent;
        return (
          <div key={first.row.line} className="stack tight">
            <strong>{heading(group.length, first.row.line)}</strong>
            {why && <p>{why}</p>}
            {next && <p>{next}</p>}
            <Technical lines={first.evidence} />
          </div>
        );
      })}
      {others > 0 && <p>{words.otherReasons(others)}</p>}
      {isInFile && onMend && (
        <Button icon={FilePen} onPress={onMend}>
          {words.mend}
        </Button>
      )}
    </Notice>
  );
}

/** How the last run ended, where its rows do not say so. */
export function Ending({ pause, unanswered, wasTrial, rows }: RunEnding & { rows: Reported[] }) {
  const words = useWords();
  if (pause) return <Paused pause={pause} rows={rows} />;
  if (unanswered > 0) return <Notice tone="warn">{words.notLookedUp(unanswered)}</Notice>;
  return wasTrial && rows.some(({ status }) => status === 'pending') && <Notice tone="info">{words.tried}</Notice>;
}

function Paused({ pause, rows }: { pause: Pause; rows: Reported[] }) {
  const words = useWords();
  const language = useLanguage();
  if (pause.kind === 'error') return <Failure error={pause.error} />;
  const told = () => {
    if (pause.kind === 'streak') return [words.streaks[pause.phase](pause.count)];
    if (pause.kind === 'lookup-finds-anything') return words.findsAnything;
    const isAmongReasons = rows.some(({ status, reason }) => status !== 'in-doubt' && reason?.kind === pause.kind);
    return isAmongReasons ? [] : (tellTrouble({ kind: pause.kind }, language) ?? []);
  };
  return (
    <Notice tone="warn">
      {[words.halted, ...told()].map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </Notice>
  );
}
