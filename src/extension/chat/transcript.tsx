import { memo, type ReactNode, useMemo } from 'react';
import { GIVE_UP, whyGivenUp } from '../../agent/calls.ts';
import type { Event, RunEvent } from '../../agent/events.ts';
import { mediaTypeOf } from '../../contracts/pictures.ts';
import { newsIn, undoingIn } from '../../tools/reply.ts';
import { wordAsked } from '../../wording/approval.ts';
import { accountOfRun, type RunAccount } from '../../wording/run.ts';
import { TRANSCRIPT } from '../../wording/transcript.ts';
import { Notice } from '../components/notice.tsx';
import { Technical } from '../components/technical.tsx';
import { useLanguage } from '../words.ts';
import { CallCard } from './call-card.tsx';
import { EndingCard } from './ending.tsx';
import { Markdown } from './markdown.tsx';
import { useWords } from './transcript-words.ts';
import './transcript.css';

interface Props {
  events: RunEvent[];
  isLive: boolean;
  /** What can be done with the run, once it has ended. */
  actions?: ReactNode;
}

/** One run, from the task to its status. */
export function Transcript({ events, isLive, actions }: Props) {
  const { cutOff } = useWords();
  const language = useLanguage();
  const ending = events.findLast((event) => event.type === 'end');
  const account = useMemo(() => ending && accountOfRun(ending, events, language), [ending, events, language]);
  const answer = events.findLast((event) => event.type === 'reply');
  const resultAfter = (at: number) =>
    events.find((event, index): event is Event<'result'> => index > at && event.type === 'result');
  return (
    <>
      {events.map((event, at) => (
        <Happening
          key={at}
          event={event}
          result={event.type === 'call' ? resultAfter(at) : undefined}
          answerIs={event === answer ? account?.answerIs : undefined}
          isLive={isLive}
        />
      ))}
      {ending && account && (
        <EndingCard ending={ending} account={account}>
          {actions}
        </EndingCard>
      )}
      {!ending && !isLive && <Notice tone="warn">{cutOff}</Notice>}
    </>
  );
}

interface HappeningProps extends Pick<RunAccount, 'answerIs'> {
  event: RunEvent;
  result: Event<'result'> | undefined;
  isLive: boolean;
}

const Happening = memo(({ event, result, answerIs, isLive }: HappeningProps) => {
  const language = useLanguage();
  const words = TRANSCRIPT[language];
  switch (event.type) {
    case 'start':
      return <p className="task">{event.task}</p>;
    case 'reply':
      if (!answerIs) return event.text.trim() && <Markdown>{event.text}</Markdown>;
      return (
        <div className={`disputed ${answerIs === 'contradicted' ? 'bad' : 'warn'}`}>
          <p>{words.answerIs[answerIs]}</p>
          <Markdown>{event.text}</Markdown>
        </div>
      );
    case 'call':
      if (event.call.tool === GIVE_UP.name) return <Markdown>{whyGivenUp(event.call)}</Markdown>;
      return (
        <>
          {result && undoingIn(newsIn(result.result)?.facts).length > 0 && <Notice tone="warn">{words.undone}</Notice>}
          <CallCard call={event.call} result={result?.result} isLive={isLive} />
        </>
      );
    case 'approval':
      return (
        <p className="quiet">
          {event.asked ? wordAsked(event.asked, language)[0] : `${event.deed}.`}{' '}
          {event.approved ? words.approved : words.denied}
        </p>
      );
    case 'news':
      if (undoingIn(event.facts).length === 0) return <Technical lines={[...event.undoing, ...event.notes]} />;
      return (
        <Notice tone="warn">
          <p>{words.undone}</p>
          <Technical lines={[...event.undoing, ...event.notes]} />
        </Notice>
      );
    case 'notice':
      if (!event.aboutServer) return <Technical lines={[event.message]} />;
      return (
        <Notice tone="warn">
          <p>{words.serverLeftOut}</p>
          <Technical lines={[event.message]} />
        </Notice>
      );
    case 'picture':
      return (
        <img className="picture" alt={words.picture} src={`data:${mediaTypeOf(event.image)};base64,${event.image}`} />
      );
    default:
      return null;
  }
});
