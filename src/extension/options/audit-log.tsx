import { ChevronLeft, ChevronRight, Download, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import type { AuditEntry } from '../../contracts/ports.ts';
import { readAudit } from '../../hosts/chrome/audit.ts';
import { download } from '../../hosts/chrome/files.ts';
import { Badge } from '../components/badge.tsx';
import { Button, IconButton } from '../components/button.tsx';
import { Busy, Failure } from '../components/notice.tsx';
import { Time } from '../components/time.tsx';
import { useAction, useLoaded } from '../use-action.ts';
import { Items } from './parts.tsx';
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

function Call({ time, tool, exit, steps }: AuditEntry) {
  const words = useWords().audit;
  return (
    <li>
      <div className="row">
        <code>{tool}</code>
        {exit !== 0 && <Badge tone="warn">{words.exit(exit)}</Badge>}
        <span className="grow" />
        <span className="quiet">
          <Time at={time} />
        </span>
      </div>
      {steps.map(({ action, element, origin, risk, approval }, at) => (
        <p key={at} className="quiet">
          {[action, element, origin, risk, approval].filter(Boolean).join(' · ')}
        </p>
      ))}
    </li>
  );
}
