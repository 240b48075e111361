import { ListTree } from 'lucide-react';
import { useState } from 'react';
import { listChats } from '../../hosts/chrome/chats.ts';
import { useLiveChat } from '../chat/conversation.ts';
import { Badge, StatusBadge } from '../components/badge.tsx';
import { Button } from '../components/button.tsx';
import { Busy, Empty, Failure } from '../components/notice.tsx';
import { Entries, Entry, Screen } from '../components/screen.tsx';
import { Time } from '../components/time.tsx';
import { type At, route } from '../shell/route.ts';
import { useLoaded } from '../use-action.ts';
import { Trace } from './trace.tsx';
import { useWords } from './words.ts';

const PAGE = 100;

export function Runs({ at: { chat, run = 0 } }: { at: At<'runs'> }) {
  const live = useLiveChat();
  // Both are read anew when a task ends.
  return chat ? <Trace key={`${chat} ${run} ${live}`} chat={chat} run={run} /> : <List key={live} live={live} />;
}

function List({ live }: { live: string | undefined }) {
  const words = useWords();
  const [shown, setShown] = useState(PAGE);
  const { result: chats, error, isPending } = useLoaded(listChats);
  const runs = (chats ?? [])
    .flatMap(({ id, runs }) =>
      runs.map((each, run) => ({ ...each, chat: id, run, isLive: id === live && run === runs.length - 1 })),
    )
    .sort((a, b) => b.at - a.at);
  return (
    <Screen title={words.title}>
      {isPending && <Busy />}
      <Failure error={error} />
      {chats?.length === 0 && (
        <Empty icon={ListTree} title={words.none}>
          <p>{words.noneText}</p>
          <Button onPress={() => route.set({ tab: 'chat' })}>{words.toChat}</Button>
        </Empty>
      )}
      <Entries>
        {runs.slice(0, shown).map(({ chat, run, task, at, status, isLive }) => (
          <Entry
            key={`${chat} ${run}`}
            title={task}
            detail={
              <>
                {isLive ? <Badge tone="info">{words.running}</Badge> : <StatusBadge status={status} />}
                <Time at={at} />
              </>
            }
            onOpen={() => route.set(isLive ? { tab: 'chat' } : { tab: 'runs', chat, run })}
          />
        ))}
      </Entries>
      {runs.length > shown && <Button onPress={() => setShown(shown + PAGE)}>{words.more}</Button>}
    </Screen>
  );
}
