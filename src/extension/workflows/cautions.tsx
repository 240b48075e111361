import type { Caution } from '../../workflows/learning/cautions.ts';
import { Notice } from '../components/notice.tsx';
import { type ShownCaution, useCautionWords } from './caution-words.ts';

export function Cautions({ cautions = [] }: { cautions: Caution[] | undefined }) {
  const words = useCautionWords() as Record<ShownCaution['kind'], (caution: ShownCaution) => string>;
  const lines = new Set(
    cautions.flatMap((caution) => (caution.kind === 'password' ? [] : words[caution.kind](caution))),
  );
  if (lines.size === 0) return null;
  return (
    <Notice tone="warn">
      {[...lines].map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Notice>
  );
}
