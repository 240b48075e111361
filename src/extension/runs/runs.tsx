import { ListTree } from 'lucide-react';
import { useState } from 'react';
import { listChats } from '../../hosts/chrome/chats.ts';
import { config } from '../../hosts/chrome/settings.ts';
import { listTrials } from '../../hosts/chrome/trials.ts';
import { useLiveChat } from '../chat/conversation.ts';
import { Button } from '../components/button.tsx';
import { Busy, Empty, Failure } from '../components/notice.tsx';
import { Entries, Screen } from '../components/screen.tsx';
import { type At, route } from '../shell/route.ts';
import { useLoaded } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { trial as latestTrial } from '../workflows/trial.ts';
import { TaskEntry, TrialEntry } from './entries.tsx';
import { PastTrial } from './past-trial.tsx';
import { Trace } from './trace.tsx';
import { useWords } from './words.ts';

const PAGE = 30;

const readAll = () => Promise.all([listChats(), listTrials()]);

export function Runs({ at: { chat, run = 0, trial } }: { at: At<'runs'> }) {
  const { isRunning, stored } = useCell(latestTrial) ?? {};
  const live = useLiveChat() ?? (isRunning ? stored?.id : undefined);
  if (trial) return <PastTrial key={trial} id={trial} />;
  // Both are read anew when a run ends.
  return chat ? <Trace key={`${chat} ${run} ${live}`} chat={chat} run={run} /> : <List key={live} live={live} />;
}

/** `live` is the id of the chat, or of the workflow's run, that is under way. */
function List({ live }: { live: string | undefined }) {
  const words = useWords();
  const { model } = useCell(config);
  const [shown, setShown] = useState(PAGE);
  const { result, error, isPending } = useLoaded(readAll);
  const [chats = [], trials = []] = result ?? [];
  const tasks = chats.flatMap(({ id, runs }) =>
    runs.map((each, run) => ({ ...each, chat: id, run, isLive: id === live && run === runs.length - 1 })),
  );
  const runs = [...tasks, ...trials].sort((a, b) => b.at - a.at);
  return (
    <Screen title={words.title}>
      {isPending && <Busy />}
      <Failure error={error} />
      {result && runs.length === 0 && (
        <Empty icon={ListTree} title={words.none}>
          <p>{words.noneText}</p>
          <Button onPress={() => route.set({ tab: model ? 'chat' : 'workflows' })}>
            {model ? words.toChat : words.toWorkflows}
          </Button>
        </Empty>
      )}
      <Entries>
        {runs
          .slice(0, shown)
          .map((each) =>
            'chat' in each ? (
              <TaskEntry key={`${each.chat} ${each.run}`} {...each} />
            ) : (
              <TrialEntry key={each.id} trial={each} isLive={each.id === live} />
            ),
          )}
      </Entries>
      {runs.length > shown && <Button onPress={() => setShown(shown + PAGE)}>{words.more}</Button>}
    </Screen>
  );
}
