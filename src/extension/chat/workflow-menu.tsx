// A slash in the composer lists the workflows.
import { Repeat } from 'lucide-react';
import { type KeyboardEvent, useCallback, useId, useState } from 'react';
import { workflows } from '../../hosts/chrome/workflows.ts';
import { Failure } from '../components/notice.tsx';
import { route } from '../shell/route.ts';
import { useLoaded } from '../use-action.ts';
import { useWords } from './composer-words.ts';
import { draft } from './conversation.ts';
import '../components/fields.css';

/** A task may begin with a path, and then goes on with other words. */
const COMMAND = /^[/／、](\S*)$/;
const MAX_LISTED = 6;
const STEPS: Record<string, number | undefined> = { ArrowDown: 1, ArrowUp: -1 };

function start(name: string): void {
  draft.set('');
  route.set({ tab: 'workflows', name, run: true });
}

function matching(names: string[], typed: string): string[] {
  const placeIn = (name: string) => name.toLowerCase().indexOf(typed.toLowerCase());
  return names
    .filter((name) => placeIn(name) >= 0)
    .sort((a, b) => placeIn(a) - placeIn(b))
    .slice(0, MAX_LISTED);
}

/** The focus stays in the composer's field, which takes `fieldProps` and offers its keys to `takesKey`. */
export function useWorkflowMenu(text: string) {
  const words = useWords();
  const id = useId();
  const typed = COMMAND.exec(text)?.[1];
  const isOpen = typed !== undefined;
  const { result: all, error } = useLoaded(useCallback(async () => (isOpen ? workflows.names() : undefined), [isOpen]));
  const [moved, setMoved] = useState({ text, to: 0 });
  const names = isOpen && all ? matching(all, typed) : [];
  const at = moved.text === text ? moved.to : 0;
  const chosen = names[at];

  const choose = () => chosen && start(chosen);
  const takesKey = ({ key }: KeyboardEvent): boolean => {
    const step = STEPS[key];
    if (step && chosen) setMoved({ text, to: (at + step + names.length) % names.length });
    return Boolean(step && chosen);
  };
  const list = (
    <div id={id} role="listbox" aria-label={words.workflows}>
      {names.map((name, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the composer's field has the keys.
        <div
          key={name}
          id={`${id}-${index}`}
          role="option"
          tabIndex={-1}
          className="option"
          aria-selected={index === at}
          data-focused={index === at || undefined}
          onClick={() => start(name)}
        >
          <Repeat />
          <span className="clipped">{name}</span>
        </div>
      ))}
    </div>
  );
  const none = all && (
    <p className="quiet" role="status">
      {all.length > 0 ? words.noSuchWorkflow : words.noWorkflows}
    </p>
  );
  return {
    isOpen,
    choose,
    takesKey,
    fieldProps: chosen ? { 'aria-controls': id, 'aria-activedescendant': `${id}-${at}` } : {},
    menu: isOpen && (chosen ? list : none || <Failure error={error} />),
  };
}
