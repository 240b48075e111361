import { ArrowUp, Square } from 'lucide-react';
import { type KeyboardEvent, useEffect } from 'react';
import { TextArea, TextField } from 'react-aria-components';
import { MAX_TASK_CHARS } from '../../agent/limits.ts';
import { IconButton } from '../components/button.tsx';
import { Failure } from '../components/notice.tsx';
import { useCommonWords } from '../components/words.ts';
import { working } from '../shell/work.ts';
import { useAction } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { useStrayFocus } from '../use-stray-focus.ts';
import { Editing, RedoQuestion } from './again.tsx';
import { attach } from './attached.ts';
import { AttachButton, Attachments } from './attachments.tsx';
import { useWords } from './composer-words.ts';
import { conversation, draft, redo, send, stopEditing } from './conversation.ts';
import { Switches } from './switches.tsx';
import { TaskTab } from './task-tab.tsx';
import { useWorkflowMenu } from './workflow-menu.tsx';

export function Composer() {
  const words = useWords();
  const { stop } = useCommonWords();
  const field = useStrayFocus<HTMLTextAreaElement>();
  const text = useCell(draft);
  const { isEditing, tabId } = useCell(conversation);
  const running = useCell(working);
  const attaching = useAction(attach);
  const workflows = useWorkflowMenu(text);
  useEffect(() => {
    if (isEditing) field.current?.focus();
  }, [isEditing, field]);

  const isRunning = running?.work === 'task';
  const submit = () => {
    if (workflows.isOpen) workflows.choose();
    else if (text.trim() && !isRunning) void (isEditing ? redo : send)(text.trim());
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // An input method takes Enter and Escape for itself.
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape' && isRunning) running.stop();
    if (event.key === 'Escape' && isEditing) stopEditing();
    const submits = event.key === 'Enter' && !event.shiftKey;
    if (submits || workflows.takesKey(event)) event.preventDefault();
    if (submits) submit();
  };
  return (
    <div className="stack compose">
      <TaskTab tabId={tabId} isRunning={isRunning} />
      <Editing />
      <Attachments isDisabled={isRunning} />
      <Failure error={attaching.error} />
      {workflows.menu}
      <div className="composer">
        <AttachButton isDisabled={isRunning} onChoose={attaching.run} />
        <TextField
          aria-label={words.task}
          className="grow"
          value={text}
          onChange={draft.set}
          maxLength={MAX_TASK_CHARS}
        >
          <TextArea
            ref={field}
            rows={1}
            placeholder={words.placeholder}
            onKeyDown={onKeyDown}
            {...workflows.fieldProps}
          />
        </TextField>
        <IconButton
          look="primary"
          icon={isRunning ? Square : ArrowUp}
          label={isRunning ? stop : words.send}
          isDisabled={!isRunning && !text.trim()}
          onPress={isRunning ? running.stop : submit}
        />
      </div>
      <Switches isRunning={isRunning} />
      <RedoQuestion />
    </div>
  );
}
