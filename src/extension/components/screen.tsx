import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as Pressable } from 'react-aria-components';
import { useStrayFocus } from '../use-stray-focus.ts';
import { IconButton } from './button.tsx';
import { useCommonWords } from './words.ts';
import './screen.css';

interface Props {
  title: string;
  onBack?: (() => void) | undefined;
  /** Buttons beside the title. */
  actions?: ReactNode;
  /** It stays in view, under what scrolls. */
  footer?: ReactNode;
  children: ReactNode;
}

/** One screen of the panel. */
export function Screen({ title, onBack, actions, footer, children }: Props) {
  const { back } = useCommonWords();
  const heading = useStrayFocus<HTMLHeadingElement>();
  return (
    <div className="screen">
      <div className="screen-head">
        {onBack && <IconButton icon={ArrowLeft} label={back} onPress={onBack} />}
        <h1 ref={heading} tabIndex={-1} className="clipped grow">
          {title}
        </h1>
        {actions}
      </div>
      <div className="screen-body stack">{children}</div>
      {footer && <div className="screen-foot">{footer}</div>}
    </div>
  );
}

export function Entries({ children }: { children: ReactNode }) {
  return <ul className="entries">{children}</ul>;
}

interface EntryProps {
  title: string;
  detail: ReactNode;
  onOpen(): void;
  actions?: ReactNode;
}

/** A line of a list, which opens something. */
export function Entry({ title, detail, onOpen, actions }: EntryProps) {
  return (
    <li className="entry">
      <Pressable className="entry-main" onPress={onOpen}>
        <span className="entry-title clipped">{title}</span>
        <span className="row quiet">{detail}</span>
      </Pressable>
      {actions}
    </li>
  );
}
