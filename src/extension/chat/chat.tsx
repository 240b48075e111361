import { Footprints, History as HistoryIcon, ListTree, Plus, Repeat, Settings } from 'lucide-react';
import { Fragment } from 'react';
import { partsFrom } from '../../agent/events.ts';
import { hasCode } from '../../contracts/errors.ts';
import { actionsIn } from '../../workflows/learning/recorded.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Busy, Empty, Failure } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { type At, route } from '../shell/route.ts';
import { useCell } from '../use-cell.ts';
import { AgainButtons } from './again.tsx';
import { Approval } from './approval.tsx';
import { Composer } from './composer.tsx';
import { conversation, send, startChat, useLiveChat } from './conversation.ts';
import { History } from './history.tsx';
import { Markdown } from './markdown.tsx';
import { Terms } from './terms.tsx';
import { Transcript } from './transcript.tsx';
import { useFollowedEnd } from './use-followed-end.ts';
import { useWords } from './words.ts';
import './chat.css';

export function Chat({ at }: { at: At<'chat'> }) {
  const words = useWords();
  const { events, error } = useCell(conversation);
  const isRunning = useLiveChat() !== undefined;
  if (at.history) return <History />;
  const actions = (
    <>
      <IconButton
        icon={HistoryIcon}
        label={words.pastChats}
        isDisabled={isRunning}
        onPress={() => route.set({ tab: 'chat', history: true })}
      />
      <IconButton icon={Plus} label={words.newChat} isDisabled={isRunning} onPress={startChat} />
    </>
  );
  const footer = (
    <div className="stack">
      <Failure error={error} />
      {hasCode(error, 'usage') && (
        <Button icon={Settings} onPress={() => chrome.runtime.openOptionsPage()}>
          {words.checkOptions}
        </Button>
      )}
      <Composer />
    </div>
  );
  return (
    <Screen title={events[0]?.type === 'start' ? events[0].task : words.newChat} actions={actions} footer={footer}>
      {events.length > 0 || isRunning ? <Log isRunning={isRunning} /> : <Invitation />}
    </Screen>
  );
}

function Invitation() {
  const words = useWords();
  return (
    <Empty icon={Footprints} title={words.emptyTitle}>
      <p>{words.emptyText}</p>
      {words.examples.map((example) => (
        <Button key={example} onPress={() => send(example)}>
          {example}
        </Button>
      ))}
    </Empty>
  );
}

function Log({ isRunning }: { isRunning: boolean }) {
  const words = useWords();
  const { id, events, streamed, asking } = useCell(conversation);
  const runs = partsFrom('start', events);
  const last = events.at(-1);
  const log = useFollowedEnd(runs.length);
  const lastTask = runs.findLastIndex((run) => actionsIn(run).length > 0);
  const isVerified = runs[lastTask]?.some((event) => event.type === 'end' && event.status === 'verified');
  const actionsOf = (run: number) => (
    <div className="row">
      {run === lastTask && isVerified && !isRunning && (
        <Button icon={Repeat} onPress={() => route.set({ tab: 'workflows', saveFrom: id })}>
          {words.saveWorkflow}
        </Button>
      )}
      <Button icon={ListTree} onPress={() => route.set({ tab: 'runs', chat: id, run })}>
        {words.trace}
      </Button>
    </div>
  );
  return (
    <div ref={log} className="stack" role="log" aria-label={words.transcript}>
      {runs.map((each, run) => (
        <Fragment key={each[0].at}>
          <Terms {...each[0]} />
          <Transcript events={each} isLive={isRunning && run === runs.length - 1} actions={actionsOf(run)} />
          {!isRunning && run === runs.length - 1 && <AgainButtons task={each[0].task} />}
        </Fragment>
      ))}
      {streamed && (
        <div aria-hidden>
          <Markdown>{streamed}</Markdown>
        </div>
      )}
      {asking && <Approval key={asking.question.ticket} {...asking} />}
      {isRunning && !streamed && !/^(call|approval)$/.test(last?.type ?? '') && <Busy>{words.thinking}</Busy>}
    </div>
  );
}
