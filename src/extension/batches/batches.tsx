import { Plus, Table2 } from 'lucide-react';
import { listBatches, type StoredBatch } from '../../hosts/chrome/batches.ts';
import { workflows } from '../../hosts/chrome/workflows.ts';
import { Badge } from '../components/badge.tsx';
import { Button } from '../components/button.tsx';
import { Busy, Empty, Failure } from '../components/notice.tsx';
import { Entries, Entry, Screen } from '../components/screen.tsx';
import { Time } from '../components/time.tsx';
import { type At, route } from '../shell/route.ts';
import { useLoaded } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { BatchApproval } from './approval.tsx';
import { Batch } from './batch.tsx';
import { draft } from './draft.ts';
import { proposal, running } from './running.ts';
import { Setup } from './setup.tsx';
import { useWords } from './words.ts';
import './batches.css';

const readAll = () => Promise.all([listBatches(), workflows.names()]);

export function Batches({ at: { name, workflow } }: { at: At<'batches'> }) {
  const asked = useCell(proposal);
  const live = useCell(running)?.terms.name;
  return (
    <>
      {workflow ? (
        <Setup workflow={workflow} />
      ) : name ? (
        <Batch key={name} name={name} />
      ) : (
        <List key={live} live={live} />
      )}
      {asked && <BatchApproval {...asked} />}
    </>
  );
}

function List({ live }: { live: string | undefined }) {
  const words = useWords();
  const { result: [batches, names = []] = [], error, isPending } = useLoaded(readAll);
  const workflow = names.find((name) => name === draft.get()?.workflow) ?? names[0];
  const newBatch = workflow && (
    <Button
      icon={Plus}
      look={batches?.length ? 'usual' : 'primary'}
      onPress={() => route.set({ tab: 'batches', workflow })}
    >
      {words.newBatch}
    </Button>
  );
  return (
    <Screen title={words.title} actions={batches?.length !== 0 && newBatch}>
      {isPending && <Busy />}
      <Failure error={error} />
      {batches?.length === 0 && (
        <Empty icon={Table2} title={words.none}>
          <p>{words.noneText}</p>
          {newBatch ?? <Button onPress={() => route.set({ tab: 'workflows' })}>{words.toWorkflows}</Button>}
        </Empty>
      )}
      <Entries>
        {batches?.map((batch) => (
          <Entry
            key={batch.name}
            title={`${batch.name} · ${batch.fileName}`}
            detail={
              <>
                {batch.name === live ? <Badge tone="info">{words.running}</Badge> : <Standing {...batch} />}
                <Time at={batch.at} />
              </>
            }
            onOpen={() => route.set({ tab: 'batches', name: batch.name })}
          />
        ))}
      </Entries>
    </Screen>
  );
}

function Standing({ done, rows }: StoredBatch) {
  const words = useWords();
  if (done === undefined) return <Badge tone="plain">{words.unfinished}</Badge>;
  return <Badge tone={done === rows ? 'good' : 'warn'}>{words.doneOf(done, rows)}</Badge>;
}
