import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { adviceIn } from '../../contracts/advice.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import type { Tone } from './badge.tsx';
import { Spinner } from './button.tsx';
import { useExplain } from './explain.ts';
import { useCommonWords } from './words.ts';
import './notice.css';

const ICONS = { good: CircleCheck, bad: CircleAlert, warn: TriangleAlert, info: Info, plain: Info };

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }) {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div className="stack tight grow">{children}</div>
    </div>
  );
}

/** Shows nothing without an error. */
export function Failure({ error }: { error: unknown }) {
  const explain = useExplain();
  if (error === undefined) return null;
  const advice = error instanceof SurefootError ? error.advice : {};
  const { details = [] } = advice;
  const [cause, step] = explain({ message: messageOf(error), cause: advice.cause, next: adviceIn(advice) });
  return (
    <Notice tone="bad">
      <p>{cause}</p>
      {details.length > 0 && <pre>{details.join('\n')}</pre>}
      {step && <p>{step}</p>}
    </Notice>
  );
}

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <span className="emblem">
        <Icon />
      </span>
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Busy({ children }: { children?: ReactNode }) {
  const { loading } = useCommonWords();
  return (
    <p className="row quiet" role="status">
      <Spinner />
      {children ?? loading}
    </p>
  );
}
