import { ArrowUp, Square } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { TextArea, TextField } from 'react-aria-components';
import { MAX_TASK_CHARS } from '../../agent/limits.ts';
import { IconButton } from '../components/button.tsx';
import { useCommonWords } from '../components/words.ts';
import { working } from '../shell/work.ts';
import { useCell } from '../use-cell.ts';
import { useStrayFocus } from '../use-stray-focus.ts';
import { draft, send } from './conversation.ts';
import { useWords } from './words.ts';

export function Composer() {
  const words = useWords();
  const { stop } = useCommonWords();
  const field = useStrayFocus<HTMLTextAreaElement>();
  const text = useCell(draft);
  const running = useCell(working);
  const isRunning = running?.work === 'task';
  const submit = () => text.trim() && !isRunning && send(text.trim());
  const onKeyDown = (event: KeyboardEvent) => {
    // An input method takes Enter and Escape for itself.
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape' && isRunning) running.stop();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    void submit();
  };
  return (
    <div className="composer">
      <TextField aria-label={words.task} className="grow" value={text} onChange={draft.set} maxLength={MAX_TASK_CHARS}>
        <TextArea ref={field} rows={1} placeholder={words.placeholder} onKeyDown={onKeyDown} />
      </TextField>
      <IconButton
        look="primary"
        icon={isRunning ? Square : ArrowUp}
        label={isRunning ? stop : words.send}
        isDisabled={!isRunning && !text.trim()}
        onPress={isRunning ? running.stop : submit}
      />
    </div>
  );
}
