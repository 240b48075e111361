import { MessagesSquare, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { listChats, removeChat } from '../../hosts/chrome/chats.ts';
import { IconButton } from '../components/button.tsx';
import { Confirm } from '../components/dialog.tsx';
import { Busy, Empty, Failure } from '../components/notice.tsx';
import { Entries, Entry, Screen } from '../components/screen.tsx';
import { Time } from '../components/time.tsx';
import { useCommonWords } from '../components/words.ts';
import { route } from '../shell/route.ts';
import { useLoaded } from '../use-action.ts';
import { forgetChat, openChat } from './conversation.ts';
import { useWords } from './words.ts';

export function History() {
  const words = useWords();
  const common = useCommonWords();
  const { result, error, isPending } = useLoaded(listChats);
  const [doomed, setDoomed] = useState<string>();
  const [removed, setRemoved] = useState<string[]>([]);
  const chats = result?.filter(({ id }) => !removed.includes(id));
  const remove = async (id: string) => {
    await removeChat(id);
    forgetChat(id);
    setRemoved([...removed, id]);
  };
  return (
    <Screen title={words.pastChats} onBack={() => route.set({ tab: 'chat' })}>
      {isPending && <Busy />}
      <Failure error={error} />
      {chats?.length === 0 && (
        <Empty icon={MessagesSquare} title={words.noChats}>
          <p>{words.noChatsText}</p>
        </Empty>
      )}
      <Entries>
        {chats?.map(({ id, at, runs }) => (
          <Entry
            key={id}
            title={runs[0]?.task ?? id}
            detail={
              <span>
                <Time at={at} /> · {words.tasks(runs.length)}
              </span>
            }
            onOpen={() => openChat(id)}
            actions={
              <IconButton icon={Trash2} label={words.removeChat(runs[0]?.task ?? id)} onPress={() => setDoomed(id)} />
            }
          />
        ))}
      </Entries>
      {doomed && (
        <Confirm
          title={words.removeTitle}
          confirmLabel={common.remove}
          onConfirm={() => remove(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          {words.removeText}
        </Confirm>
      )}
    </Screen>
  );
}
