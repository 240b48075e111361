import { shorten } from '../../text/text.ts';
import type { Parameter } from '../../workflows/rows.ts';
import type { Values } from '../../workflows/template.ts';
import { itemsOf, readList } from '../../workflows/values.ts';
import type { Workflow } from '../../workflows/workflow.ts';
import { Badge } from '../components/badge.tsx';
import { useLanguage } from '../words.ts';
import { useWords } from './words.ts';

export const MAX_SHOWN_CHARS = 300;

/** A value as it was understood: the items of a list, or else one text. An empty value has none. */
export function useUnderstood(): (value: string, type: Parameter['type'] | undefined) => string[] {
  const { answers } = useWords();
  const language = useLanguage();
  return (value, type) => {
    if (!value) return [];
    if (type === 'list') return itemsOf(readList(value));
    if (type === 'boolean' && (value === 'yes' || value === 'no')) return [answers[value]];
    // With its month in words, a day that was read the wrong way round shows.
    const day = type === 'date' || type === 'datetime' ? /^(\d{4}-\d\d-\d\d)(?:T(.+))?$/.exec(value) : null;
    if (!day) return [value];
    const date = new Date(day[1] as string).toLocaleDateString(language, { dateStyle: 'long', timeZone: 'UTC' });
    return [day[2] ? `${date} ${day[2]}` : date];
  };
}

export function ValueList({ values, parameters = {} }: { values: Values; parameters?: Workflow['parameters'] }) {
  const { empty } = useWords();
  const understood = useUnderstood();
  return (
    <dl className="pairs values">
      {Object.entries(values).map(([name, value]) => {
        const type = parameters[name]?.type;
        const texts = understood(value, type).map((text) => shorten(text, MAX_SHOWN_CHARS));
        return (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              {texts.length === 0 && <span className="quiet">{empty}</span>}
              {type === 'list'
                ? texts.map((item, at) => (
                    <Badge key={at} tone="plain">
                      {item}
                    </Badge>
                  ))
                : texts}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
