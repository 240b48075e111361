import { Download, Play, RotateCw, Search } from 'lucide-react';
import { uncheckedRows } from '../../batches/batch.ts';
import type { BatchPlan } from '../../batches/plan.ts';
import { reportCsv } from '../../batches/report/csv.ts';
import { reportHtml } from '../../batches/report/page.ts';
import { countsOf, reportOf } from '../../batches/standing.ts';
import { download } from '../../hosts/chrome/files.ts';
import type { Reported } from '../../workflows/rows.ts';
import { Button } from '../components/button.tsx';
import { Failure } from '../components/notice.tsx';
import { useAction } from '../use-action.ts';
import { useLanguage } from '../words.ts';
import { type BatchTerms, termsOf } from './draft.ts';
import { ReadOnly } from './notices.tsx';
import { useIsBarred } from './read-only.ts';
import { type RunChoices, startBatch } from './running.ts';
import { useWords } from './words.ts';

const REPORTS = { csv: reportCsv, html: reportHtml };

interface Props {
  terms: BatchTerms;
  plan: BatchPlan;
  rows: Reported[];
  wasTrial: boolean;
}

/** What can be done with a batch that is at rest. */
export function NextSteps({ terms, plan, rows, wasTrial }: Props) {
  const words = useWords();
  const language = useLanguage();
  // Another window may have given the batch a new file since this screen was opened.
  const { run, isPending, error } = useAction(async (choices: RunChoices) =>
    startBatch(await termsOf(terms.name), choices),
  );
  const { pending = 0, failed = 0 } = countsOf(rows);
  const isBarred = useIsBarred(plan.workflow) && pending + failed > 0;
  const canCheck = pending === 0 && uncheckedRows({ ...plan, reconcile: terms.reconcile }).length > 0;
  const save = (format: keyof typeof REPORTS) => {
    const report = { ...reportOf(plan, terms.workflow, terms.file.name), withoutCommands: true, language };
    download(REPORTS[format](report), `${terms.file.name.replace(/(\.report)?\.\w+$/, '')}.report.${format}`);
  };
  return (
    <div className="stack tally">
      {isBarred ? <ReadOnly /> : <Failure error={error} />}
      {(pending + failed > 0 || canCheck) && (
        <div className="side-by-side">
          {failed > 0 && (
            <Button icon={RotateCw} isDisabled={isPending || isBarred} onPress={() => run({ retryFailed: true })}>
              {words.retryFailed}
            </Button>
          )}
          {pending > 0 && (
            <Button icon={Play} look="primary" isPending={isPending} isDisabled={isBarred} onPress={() => run({})}>
              {wasTrial ? words.runRest : words.resume}
            </Button>
          )}
          {canCheck && (
            <Button icon={Search} isPending={isPending} onPress={() => run({})}>
              {words.check}
            </Button>
          )}
        </div>
      )}
      <div className="side-by-side">
        {(['csv', 'html'] as const).map((format) => (
          <Button key={format} icon={Download} onPress={() => save(format)}>
            {words.report(format.toUpperCase())}
          </Button>
        ))}
      </div>
    </div>
  );
}
