import { Check } from 'lucide-react';
import type { Step } from '../../workflows/step.ts';
import { piecesOf, placeholdersIn } from '../../workflows/template.ts';
import { sitesOf, type Workflow } from '../../workflows/workflow.ts';
import { useStepWords } from './step-words.ts';
import { useWords } from './words.ts';

type Words = ReturnType<typeof useStepWords>;

const QUOTED = String.raw`"((?:\\.|[^"\\])*)"`;
const BY_TEXT = new RegExp(`^(?:label|text)=(?:${QUOTED}|([^">]+))$`);
const BY_ROLE = new RegExp(String.raw`^role=(\w+)(?:\[name=${QUOTED}\])?(?:\[in=${QUOTED}\])?$`);

export function Sites({ workflow }: { workflow: Workflow }) {
  const words = useWords();
  return <p className="quiet">{words.actsOn(sitesOf(workflow).join(', ') || words.sitesOfRows)}</p>;
}

export function Steps({ steps }: { steps: Step[] }) {
  const words = useStepWords();
  return (
    <ol className="steps">
      {steps.map((step, at) => (
        <li key={at}>
          <WithPlaceholders template={describeStep(step, words)} />
          {expectationsOf(step, words).map((expected, at) => (
            <p key={at} className="quiet expected">
              <Check />
              <WithPlaceholders template={expected} />
            </p>
          ))}
        </li>
      ))}
    </ol>
  );
}

function WithPlaceholders({ template }: { template: string }) {
  return (
    <span>
      {piecesOf(template).map((piece, at) => (
        <span key={at} className={at % 2 ? 'place' : undefined}>
          {piece}
        </span>
      ))}
    </span>
  );
}

/** A parameter that stands alone needs no quotes. */
function quoted(text: string): string {
  return placeholdersIn(text).length === 1 && /^\{\{.*\}\}$/.test(text) ? text : `“${text}”`;
}

/** The targets that Surefoot saves are put into words. Any other is shown as it was written. */
function targetOf(target: string, words: Words): string {
  const named = (text: string) => quoted(text.replace(/\\(.)/g, '$1'));
  const [, exact, part] = BY_TEXT.exec(target) ?? [];
  const text = exact ?? part;
  if (text !== undefined) return named(text);
  const [, role, name, record] = BY_ROLE.exec(target) ?? [];
  if (!role) return target;
  const element = words.element(words.roles[role] ?? role, name === undefined ? '' : named(name));
  return record === undefined ? element : words.within(element, named(record));
}

function describeStep(
  { do: action, on = '', to = '', value = [], secret, if: condition, ...rest }: Step,
  words: Words,
) {
  const values = [value].flat().map((text) => (action === 'open' ? text : quoted(text)));
  const given = secret === undefined ? values.join(', ') : words.secret(quoted(secret));
  const phrase = words.actions[action] ?? ((...parts) => [action, ...parts].join(' ').trim());
  const text = phrase(targetOf(on, words), given || (rest.by ? words.distance(rest.by) : targetOf(to, words)));
  const whole = 'submit' in rest && rest.submit ? words.thenEnter(text) : text;
  const either = rest.checked === undefined ? whole : words.orUntick(whole, rest.checked);
  return condition === undefined ? either : words.onlyIf(either, condition);
}

function expectationsOf({ expect = {}, lookAt }: Step, words: Words): string[] {
  const expected = Object.entries(expect).flatMap(([kind, specs]) =>
    [specs ?? []].flat().map((spec) => {
      const word = words.expected[kind] ?? ((subject) => `${kind}: ${subject}`);
      if (typeof spec === 'boolean') return spec ? word('', '') : '';
      if (typeof spec === 'string') return word(/element/i.test(kind) ? targetOf(spec, words) : quoted(spec), '');
      const { on, is } = spec as { on: string; is: unknown };
      return word(targetOf(on, words), kind === 'value' ? quoted(String(is)) : String(is));
    }),
  );
  return [...expected.filter(Boolean), ...(lookAt ? [words.lookAt(lookAt)] : [])];
}
