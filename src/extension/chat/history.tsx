import { MessagesSquare, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { listChats, removeChat } from '../../hosts/chrome/chats.ts';
import { Button, IconButton } from '../components/button.tsx';
import { Confirm } from '../components/dialog.tsx';
import { Busy, Empty, Failure } from '../components/notice.tsx';
import { Entries, Entry, Screen } from '../components/screen.tsx';
import { Time } from '../components/time.tsx';
import { useCommonWords } from '../components/words.ts';
import { route } from '../shell/route.ts';
import { useLoaded } from '../use-action.ts';
import { forgetChat, openChat } from './conversation.ts';
import { useWords } from './words.ts';

const OLD_DAYS = 30;
const OLD_MS = OLD_DAYS * 24 * 60 * 60_000;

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
    setRemoved((before) => [...before, id]);
  };
  const [doomedOld, setDoomedOld] = useState<string[]>();
  const old = chats?.flatMap(({ id, at }) => (at < Date.now() - OLD_MS ? id : [])) ?? [];
  const removeOld = async (ids: string[]) => {
    // Another window may have gone on with one since this list was read.
    for (const { id, at } of await listChats()) if (ids.includes(id) && at < Date.now() - OLD_MS) await remove(id);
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
      {old.length > 0 && (
        <div className="row">
          <Button icon={Trash2} onPress={() => setDoomedOld(old)}>
            {words.removeOld(OLD_DAYS)}
          </Button>
        </div>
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
      {doomedOld && (
        <Confirm
          title={words.removeOldTitle(doomedOld.length)}
          confirmLabel={common.remove}
          onConfirm={() => removeOld(doomedOld)}
          onClose={() => setDoomedOld(undefined)}
        >
          {words.removeOldText}
        </Confirm>
      )}
    </Screen>
  );
}
