import { ChevronLeft, ChevronRight, Download, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import type { AuditEntry } from '../../contracts/ports.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { readAudit } from '../../hosts/chrome/audit.ts';
import { download } from '../../hosts/chrome/files.ts';
import { nameStep } from '../../wording/steps.ts';
import { Badge } from '../components/badge.tsx';
import { Button, IconButton } from '../components/button.tsx';
import { Busy, Failure } from '../components/notice.tsx';
import { Technical } from '../components/technical.tsx';
import { Time } from '../components/time.tsx';
import { useAction, useLoaded } from '../use-action.ts';
import { useLanguage } from '../words.ts';
import { hostOf, nameInLabel } from './labels.ts';
import { Items } from './parts.tsx';
import { useWords as useRecordWords, wordFor } from './record-words.ts';
import { useWords } from './words.ts';

const PAGE = 10;

async function save(): Promise<void> {
  const lines = (await readAudit()).reverse().map((entry) => `${JSON.stringify(entry)}\n`);
  download(lines.join(''), 'surefoot-audit.jsonl');
}

export function AuditLog() {
  const words = useWords().audit;
  const [{ read, from }, setView] = useState({ read: readAudit, from: 0 });
  const { result: entries = [], error, isPending } = useLoaded(read);
  const saving = useAction(save);
  const to = Math.min(from + PAGE, entries.length);
  if (isPending) return <Busy />;
  return (
    <>
      <Failure error={error ?? saving.error} />
      <Items none={words.none}>
        {entries.slice(from, to).map((entry, at) => (
          <Call key={from + at} {...entry} />
        ))}
      </Items>
      <div className="row">
        <Button icon={Download} isDisabled={to === 0} onPress={() => saving.run()}>
          {words.download}
        </Button>
        <IconButton
          icon={RefreshCw}
          label={words.refresh}
          onPress={() => setView({ read: () => readAudit(), from: 0 })}
        />
        <span className="grow" />
        {entries.length > PAGE && (
          <div className="row">
            <IconButton
              icon={ChevronLeft}
              label={words.newer}
              isDisabled={from === 0}
              onPress={() => setView({ read, from: from - PAGE })}
            />
            <span className="quiet" role="status">
              {words.range(from + 1, to, entries.length)}
            </span>
            <IconButton
              icon={ChevronRight}
              label={words.older}
              isDisabled={to === entries.length}
              onPress={() => setView({ read, from: to })}
            />
          </div>
        )}
      </div>
    </>
  );
}

const EXITS = ['failed', 'usage', 'approval', 'unknown'] as const;

function Call({ time, tool, exit, steps }: AuditEntry) {
  const words = useRecordWords();
  const ending = EXITS.find((name) => EXIT[name] === exit);
  const lines = steps.map(({ action, element, origin, risk, approval }) =>
    [action, element, origin, risk, approval].filter(Boolean).join(' · '),
  );
  return (
    <li>
      <div className="row">
        {wordFor(words.tools, tool) ?? (tool.startsWith('mcp_') ? words.serversTool : words.otherTool)}
        {ending && <Badge tone={ending === 'approval' ? 'info' : 'warn'}>{words.exits[ending]}</Badge>}
        <span className="grow" />
        <span className="quiet">
          <Time at={time} />
        </span>
      </div>
      {steps.map((step, at) => (
        <Step key={at} {...step} />
      ))}
      <Technical lines={[`${tool}, exit ${exit}`, ...lines]} />
    </li>
  );
}

function Step({ action, element, origin, risk, approval }: AuditEntry['steps'][number]) {
  const words = useRecordWords();
  const language = useLanguage();
  const isOnPage = element !== undefined || /^(open|reload|back|forward|dialog)$/.test(action);
  const parts = [
    isOnPage && nameStep(action, nameInLabel(element), language),
    hostOf(origin),
    risk && (wordFor(words.risks, risk) ?? words.otherRisk),
    wordFor(words.approvals, approval),
  ].filter(Boolean);
  return parts.length > 0 && <p className="quiet">{parts.join(' · ')}</p>;
}
