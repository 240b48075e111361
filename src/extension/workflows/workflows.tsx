import { Repeat } from 'lucide-react';
import { useState } from 'react';
import { workflowIn, workflows } from '../../hosts/chrome/workflows.ts';
import { decodeText } from '../../text/encoding.ts';
import { MAX_FILE_BYTES, nameOfFile } from '../../workflows/file.ts';
import { summariesIn } from '../../workflows/tools/files.ts';
import type { Workflow } from '../../workflows/workflow.ts';
import { Badge } from '../components/badge.tsx';
import { bytesOfFile, FileButton } from '../components/file-button.tsx';
import { Busy, Empty, Failure } from '../components/notice.tsx';
import { Entries, Entry, Screen } from '../components/screen.tsx';
import { type At, route } from '../shell/route.ts';
import { useAction, useLoaded } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { Detail } from './detail.tsx';
import { Import } from './import.tsx';
import { RecordButton, Recording, StartRecording } from './record.tsx';
import { recording, recordingError } from './recording.ts';
import { Save } from './save.tsx';
import { saved } from './saving.ts';
import { trial } from './trial.ts';
import { useWords } from './words.ts';
import './workflows.css';

const listWorkflows = () => summariesIn(workflows);

export function Workflows({ at: { name, saveFrom, record, run } }: { at: At<'workflows'> }) {
  const { count } = useCell(saved);
  const live = useCell(recording);
  const hasFailed = useCell(recordingError) !== undefined;
  if (live) return <Recording {...live} />;
  if (record || (hasFailed && !name && !saveFrom)) return <StartRecording />;
  if (saveFrom) return <Save key={saveFrom} chat={saveFrom} />;
  // It is read anew after each change.
  return name ? <Detail key={`${name} ${count} ${run}`} name={name} run={run} /> : <List />;
}

function List() {
  const words = useWords();
  const live = useCell(trial);
  const { result: summaries, error, isPending } = useLoaded(listWorkflows);
  const [offered, setOffered] = useState<{ name: string; workflow: Workflow }>();
  const reading = useAction(async (file: File) => {
    const text = decodeText(await bytesOfFile(file, MAX_FILE_BYTES));
    setOffered({ name: nameOfFile(file.name), workflow: workflowIn(text, file.name) });
  });
  if (offered) return <Import {...offered} onBack={() => setOffered(undefined)} />;
  return (
    <Screen
      title={words.title}
      actions={<FileButton onChoose={reading.run}>{words.import}</FileButton>}
      footer={
        Boolean(summaries?.length) && (
          <div className="stack">
            <RecordButton />
          </div>
        )
      }
    >
      {isPending && <Busy />}
      <Failure error={error ?? reading.error} />
      {summaries?.length === 0 && (
        <Empty icon={Repeat} title={words.none}>
          <p>{words.noneText}</p>
          <RecordButton />
        </Empty>
      )}
      <Entries>
        {summaries?.map(({ name, steps, sites }) => (
          <Entry
            key={name}
            title={name}
            detail={
              <>
                {live?.name === name && live.isRunning && (
                  <Badge tone={live.asking ? 'warn' : 'info'}>{live.asking ? words.waiting : words.running}</Badge>
                )}
                {sites ? (
                  [words.stepCount(steps), ...sites.map((site) => new URL(site).host)].join(' · ')
                ) : (
                  <Badge tone="bad">{words.unreadable}</Badge>
                )}
              </>
            }
            onOpen={() => route.set({ tab: 'workflows', name })}
          />
        ))}
      </Entries>
    </Screen>
  );
}
