import { Download, MessageSquare } from 'lucide-react';
import { useCallback } from 'react';
import { partsFrom } from '../../agent/events.ts';
import { readChat } from '../../hosts/chrome/chats.ts';
import { download } from '../../hosts/chrome/files.ts';
import { chatPage } from '../../traces/chat-page.ts';
import { openChat, useLiveChat } from '../chat/conversation.ts';
import { Transcript } from '../chat/transcript.tsx';
import { IconButton } from '../components/button.tsx';
import { Busy, Failure, Notice } from '../components/notice.tsx';
import { Screen } from '../components/screen.tsx';
import { Time } from '../components/time.tsx';
import { route } from '../shell/route.ts';
import { useLoaded } from '../use-action.ts';
import { useLanguage } from '../words.ts';
import { useWords } from './words.ts';

/** One run as it is stored, with its pictures. */
export function Trace({ chat, run }: { chat: string; run: number }) {
  const words = useWords();
  const language = useLanguage();
  const live = useLiveChat();
  const { result, error, isPending } = useLoaded(useCallback(() => readChat(chat, { pictures: true }), [chat]));
  const events = result && partsFrom('start', result)[run];
  const actions = events && (
    <>
      <IconButton
        icon={MessageSquare}
        label={words.openChat}
        isDisabled={live !== undefined}
        onPress={() => openChat(chat)}
      />
      <IconButton
        icon={Download}
        label={words.download}
        onPress={() => download(chatPage(events, language), `trace-${chat}-${run + 1}.html`)}
      />
    </>
  );
  return (
    <Screen title={words.trace} onBack={() => route.set({ tab: 'runs' })} actions={actions}>
      {isPending && <Busy />}
      <Failure error={error} />
      {result && !events && <Notice tone="warn">{words.gone}</Notice>}
      {events && (
        <>
          <p className="quiet">
            <Time at={events[0].at} /> · {events[0].model}
          </p>
          <Transcript events={events} isLive={false} />
        </>
      )}
    </Screen>
  );
}
