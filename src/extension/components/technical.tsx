import { TRANSCRIPT } from '../../wording/transcript.ts';
import { useLanguage } from '../words.ts';
import { Folded } from './folded.tsx';
import './technical.css';

const MARKS: Record<string, string> = { '+': 'good', '-': 'bad', '~': 'info' };

/** Codes, refs and diffs, which most readers never need. */
export function Technical({ lines }: { lines: string[] }) {
  const { technical } = TRANSCRIPT[useLanguage()];
  if (lines.length === 0) return null;
  return (
    <div className="technical">
      <Folded title={technical}>
        <Lines lines={lines} />
      </Folded>
    </div>
  );
}

/** Lines of a reply, as a model gets them. */
export function Lines({ lines }: { lines: string[] }) {
  return (
    <pre className="lines" lang="en">
      {lines.map((line, at) => (
        <span key={at} className={MARKS[line.charAt(0)]}>{`${line}\n`}</span>
      ))}
    </pre>
  );
}
