// The lines of the list of runs. Each has the label with which its run ended.
import { useCallback } from 'react';
import { partsFrom, type RunEvent } from '../../agent/events.ts';
import { readChat } from '../../hosts/chrome/chats.ts';
import type { StoredTrial } from '../../hosts/chrome/trials.ts';
import type { Account } from '../../wording/account.ts';
import { accountOfRun } from '../../wording/run.ts';
import { Badge, StatusBadge } from '../components/badge.tsx';
import { Entry } from '../components/screen.tsx';
import { Time } from '../components/time.tsx';
import { route } from '../shell/route.ts';
import { useLoaded } from '../use-action.ts';
import { useLanguage } from '../words.ts';
import { accountOfTrial } from './trial-account.ts';
import { useWords } from './words.ts';

interface TaskProps {
  chat: string;
  run: number;
  task: string;
  at: number;
  isLive: boolean;
}

export function TaskEntry({ chat, run, task, at, isLive }: TaskProps) {
  const language = useLanguage();
  const read = useCallback(
    async (): Promise<RunEvent[]> => partsFrom('start', await readChat(chat, { pictures: false }))[run] ?? [],
    [chat, run],
  );
  const { result: events } = useLoaded(read);
  const ending = events?.find((event) => event.type === 'end');
  const badge =
    events && (ending ? <Label {...accountOfRun(ending, events, language)} /> : <StatusBadge status="unfinished" />);
  return (
    <Entry
      title={task}
      detail={
        <>
          {isLive ? <Running /> : badge}
          <Time at={at} />
        </>
      }
      onOpen={() => route.set(isLive ? { tab: 'chat' } : { tab: 'runs', chat, run })}
    />
  );
}

export function TrialEntry({ trial, isLive }: { trial: StoredTrial; isLive: boolean }) {
  const language = useLanguage();
  const { id, workflow, values, at } = trial;
  const text = values.find(({ type, value }) => type === 'text' && value)?.value;
  return (
    <Entry
      title={text ? `${workflow} · ${text}` : workflow}
      detail={
        <>
          {isLive ? <Running /> : <Label {...accountOfTrial(trial, language)} />}
          <Time at={at} />
        </>
      }
      onOpen={() => route.set(isLive ? { tab: 'workflows', name: workflow } : { tab: 'runs', trial: id })}
    />
  );
}

function Label({ tone, label }: Account) {
  return <Badge tone={tone}>{label}</Badge>;
}

function Running() {
  return <Badge tone="info">{useWords().running}</Badge>;
}
