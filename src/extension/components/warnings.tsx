import type { Advice } from '../../contracts/advice.ts';
import { sentence, withoutCommands } from './explain.ts';
import { Notice } from './notice.tsx';

export function Warnings({ warnings }: { warnings: Advice[] }) {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warn">
      {warnings.map((warning, at) => (
        <p key={at}>{sentence(withoutCommands(warning))}</p>
      ))}
    </Notice>
  );
}
