import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { defineWords } from '../words.ts';
import { IconButton } from './button.tsx';

const useWords = defineWords(
  { previous: 'Previous', next: 'Next', of: (shown: string, count: number) => `${shown} of ${count}` },
  { previous: '上一页', next: '下一页', of: (shown, count) => `${shown}，共 ${count}` },
);

interface Props<T> {
  items: T[];
  size: number;
  children(shown: T[]): ReactNode;
}

/** Shows a list of any length, `size` items at a time. */
export function Pager<T>({ items, size, children }: Props<T>) {
  const words = useWords();
  const [wanted, setPage] = useState(0);
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(wanted, last);
  const shown = items.slice(page * size, (page + 1) * size);
  const range = [...new Set([page * size + 1, page * size + shown.length])].join('–');
  return (
    <>
      {children(shown)}
      {last > 0 && (
        <div className="row">
          <span className="quiet grow">{words.of(range, items.length)}</span>
          <IconButton
            icon={ChevronLeft}
            label={words.previous}
            isDisabled={page === 0}
            onPress={() => setPage(page - 1)}
          />
          <IconButton
            icon={ChevronRight}
            label={words.next}
            isDisabled={page === last}
            onPress={() => setPage(page + 1)}
          />
        </div>
      )}
    </>
  );
}
