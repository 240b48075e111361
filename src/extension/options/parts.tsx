import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../components/button.tsx';
import { Failure } from '../components/notice.tsx';
import { useAction } from '../use-action.ts';

interface ItemProps {
  title: string;
  detail: ReactNode;
  /** The name of the button that removes it. */
  removal: string;
  onRemove(): Promise<unknown>;
  action?: ReactNode;
  children?: ReactNode;
}

/** Something that is stored, and can be removed. */
export function Item({ title, detail, removal, onRemove, action, children }: ItemProps) {
  const { run, error } = useAction(onRemove);
  return (
    <li className="stack">
      <div className="row">
        <div className="grow">
          <h3>{title}</h3>
          <p className="quiet">{detail}</p>
        </div>
        {action}
        <IconButton icon={Trash2} label={removal} onPress={() => run()} />
      </div>
      <Failure error={error} />
      {children}
    </li>
  );
}

export function Items({ none, children }: { none?: string; children: ReactNode[] }) {
  if (children.length > 0) return <ul className="items">{children}</ul>;
  return none && <p className="none quiet">{none}</p>;
}

export const without = <T,>(record: Record<string, T>, name: string) =>
  Object.fromEntries(Object.entries(record).filter(([other]) => other !== name));

export const entriesIn = (text: string) => [...new Set(text.match(/[^\s,，]+/g))];
