import { memo, type ReactNode } from 'react';
import { GIVE_UP, whyGivenUp } from '../../agent/calls.ts';
import type { Event, RunEvent } from '../../agent/events.ts';
import { mediaTypeOf } from '../../contracts/pictures.ts';
import { sentence } from '../components/explain.ts';
import { Notice } from '../components/notice.tsx';
import { CallCard } from './call-card.tsx';
import { EndingCard } from './ending.tsx';
import { Markdown } from './markdown.tsx';
import { useWords } from './words.ts';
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
  const ending = events.findLast((event) => event.type === 'end');
  const resultAfter = (at: number) =>
    events.find((event, index): event is Event<'result'> => index > at && event.type === 'result');
  return (
    <>
      {events.map((event, at) => (
        <Happening
          key={at}
          event={event}
          result={event.type === 'call' ? resultAfter(at) : undefined}
          isLive={isLive}
        />
      ))}
      {ending ? <EndingCard ending={ending}>{actions}</EndingCard> : !isLive && <Notice tone="warn">{cutOff}</Notice>}
    </>
  );
}

const Happening = memo(
  ({ event, result, isLive }: { event: RunEvent; result: Event<'result'> | undefined; isLive: boolean }) => {
    const words = useWords();
    switch (event.type) {
      case 'start':
        return <p className="task">{event.task}</p>;
      case 'reply':
        return event.text.trim() && <Markdown>{event.text}</Markdown>;
      case 'call':
        if (event.call.tool === GIVE_UP.name) return <Markdown>{whyGivenUp(event.call)}</Markdown>;
        return <CallCard call={event.call} result={result?.result} isLive={isLive} />;
      case 'approval':
        return (
          <p className="quiet">
            {event.approved ? words.approved : words.denied} · {event.deed}
          </p>
        );
      case 'news':
        return (
          <>
            {event.undoing.length > 0 && <Notice tone="warn">{event.undoing.map(sentence).join(' ')}</Notice>}
            {event.notes.length > 0 && <p className="quiet">{event.notes.map(sentence).join(' ')}</p>}
          </>
        );
      case 'notice':
        return <p className="quiet">{sentence(event.message)}</p>;
      case 'picture':
        return (
          <img className="picture" alt={words.picture} src={`data:${mediaTypeOf(event.image)};base64,${event.image}`} />
        );
      default:
        return null;
    }
  },
);
