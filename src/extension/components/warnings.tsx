import { useExplain } from './explain.ts';
import { Notice } from './notice.tsx';

/** Warnings as the engine writes them: a cause, and perhaps advice after it. */
export function Warnings({ warnings }: { warnings: string[] }) {
  const explain = useExplain();
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warn">
      {warnings.map((warning, at) => {
        const [cause = '', ...advice] = warning.split(/(?<=\.) /);
        return <p key={at}>{explain(cause, advice.length > 0 ? `${advice.join(' ')}.` : '').join(' ')}</p>;
      })}
    </Notice>
  );
}
