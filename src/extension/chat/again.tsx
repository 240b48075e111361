// Trying the last message again, as it was or edited. The earlier try stays in the chat, with all that it did.
import { Pencil, RotateCcw, X } from 'lucide-react';
import { Button, IconButton } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { useCommonWords } from '../components/words.ts';
import { useCell } from '../use-cell.ts';
import { useWords } from './composer-words.ts';
import { conversation, edit, redo, send, stopEditing, withdrawRedo } from './conversation.ts';

export function AgainButtons({ task }: { task: string }) {
  const words = useWords();
  return (
    <div className="row">
      <Button look="ghost" icon={RotateCcw} onPress={() => redo(task)}>
        {words.retry}
      </Button>
      <Button look="ghost" icon={Pencil} onPress={() => edit(task)}>
        {words.edit}
      </Button>
    </div>
  );
}

export function Editing() {
  const words = useWords();
  if (!useCell(conversation).isEditing) return null;
  return (
    <div className="strip">
      <Pencil />
      <span className="grow">{words.editing}</span>
      <IconButton icon={X} label={words.stopEditing} onPress={stopEditing} />
    </div>
  );
}

export function RedoQuestion() {
  const words = useWords();
  const { cancel } = useCommonWords();
  const { redoing } = useCell(conversation);
  if (!redoing) return null;
  const { title, text } = words.twice[redoing.earlier];
  return (
    <Dialog title={title} onClose={withdrawRedo}>
      <p>{text}</p>
      <div className="row dialog-buttons">
        <Button onPress={withdrawRedo}>{cancel}</Button>
        <Button look="danger" onPress={() => send(redoing.task, { again: true })}>
          {words.redoAnyway}
        </Button>
      </div>
    </Dialog>
  );
}
