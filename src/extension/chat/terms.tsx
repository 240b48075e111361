import type { TaskTerms } from '../../agent/events.ts';
import { useWords } from './composer-words.ts';

/** How a task was given, above its words. */
export function Terms({ restraint, attached = [], again }: TaskTerms) {
  const words = useWords();
  const terms = [again && words.again, restraint && words.restraints[restraint], ...attached.map(words.withFile)];
  const text = terms.filter(Boolean).join(' · ');
  return text && <p className="terms quiet">{text}</p>;
}
