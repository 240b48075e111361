import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { adviceIn } from '../../contracts/advice.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import type { Tone } from './badge.tsx';
import { Spinner } from './button.tsx';
import { sentence, useExplain } from './explain.ts';
import { Technical } from './technical.tsx';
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
  const { code, advice = {} } = error instanceof SurefootError ? error : ({} as Partial<SurefootError>);
  const message = messageOf(error);
  const [cause, step] = explain({ ...advice, code, message, next: adviceIn(advice) });
  const untold = cause === sentence(message) ? [] : [message];
  return (
    <Notice tone="bad">
      <p>{cause}</p>
      {step && <p>{step}</p>}
      <Technical lines={[...untold, ...(advice.details ?? [])]} />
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
