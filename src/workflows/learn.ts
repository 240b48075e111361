// From the steps that went through once to steps that can be run for any row.
import type { Meaning } from '../contracts/engine.ts';
import { SurefootError } from '../contracts/errors.ts';
import { quote } from '../contracts/text.ts';
import type { Recorded } from '../tools/browser/action.ts';
import type { Parameter } from './rows.ts';
import { isDate, Samples } from './samples.ts';
import { PARAMETER_NAME, placesIn } from './template.ts';
import { rewritten, type Step, textsOf } from './workflow.ts';

export interface Learnt {
  steps: Step[];
  parameters: Record<string, Parameter>;
  /** The parameters that no step holds. */
  unused: string[];
  sites: string[];
  warnings: string[];
}

const quoted = (text: string) => `"${text.replace(/"|\\(?!\{\{)/g, '\\$&')}"`;

export function learn(recorded: Recorded[], given: Record<string, string>): Learnt {
  checkSamples(given);
  const samples = new Samples(given);
  const [first] = recorded;
  const start: Recorded[] =
    first && first.action.do !== 'open'
      ? [{ ...first, action: { do: 'open', value: first.url }, effect: 'navigation' }]
      : [];
  const all = [...start, ...recorded];
  const warnings: string[] = [];
  const steps = all.map((each, at) => stepOf(each, samples, (warning) => warnings.push(`step ${at + 1} ${warning}`)));

  const parameterOf = (name: string, sample: string): Parameter => {
    const fields = all.flatMap(
      ({ action, meanings }) => ([action.value].flat().includes(sample) && meanings[action.on ?? '']) || [],
    );
    const isNumber =
      samples.formatted.has(name) ||
      (/^-?[\d.]+$/.test(sample) && fields.some(({ role }) => /spinbutton|slider/.test(role)));
    if (samples.formatted.has(name) && Math.abs(Number(sample)) < 1000)
      warnings.push(`the sample of ${name} is below 1,000, so how the site groups thousands is a guess`);
    const columns = [...new Set(fields.map((field) => field.name))].filter(
      (label) => label && label.toLowerCase() !== name.toLowerCase(),
    );
    return {
      type: isDate(sample) ? 'date' : isNumber ? 'number' : 'text',
      sample,
      ...(columns.length > 0 && { columns }),
    };
  };
  return {
    steps,
    parameters: Object.fromEntries(Object.entries(given).map(([name, sample]) => [name, parameterOf(name, sample)])),
    unused: Object.keys(given).filter((name) => !samples.used.has(name)),
    sites: [
      ...new Set(
        recorded.flatMap(({ origin, action }) => (action.do !== 'open' && /^https?:/.test(origin) ? origin : [])),
      ),
    ],
    warnings: [...warnings, ...unproven(all, steps, Object.keys(given).length > 0)],
  };
}

function checkSamples(samples: Record<string, string>): void {
  for (const [name, sample] of Object.entries(samples)) {
    const twin = Object.keys(samples).find((other) => other !== name && samples[other] === sample);
    const refuse = (why: string, next: string) => new SurefootError('usage', why, { next });
    if (!PARAMETER_NAME.test(name))
      throw refuse(
        `${quote(name, 60)} cannot name a parameter`,
        'Use letters, digits, dashes and underscores, as in credit_limit.',
      );
    if (!sample.trim()) throw refuse(`the sample of ${name} is empty`, 'Give the value that you used.');
    if (twin)
      throw refuse(
        `${name} and ${twin} have the same sample, so their places cannot be told apart`,
        'Do the row again with different values.',
      );
  }
}

function stepOf({ action, meanings }: Recorded, samples: Samples, warn: (warning: string) => void): Step {
  const target = (source: string) => {
    const isSubject = source === action.on || source === action.to;
    const [, ref = '', rest = ''] = /^\s*((?:@|ref=)?e\d+)\s*(>>.*)?$/s.exec(source) ?? [];
    // What an expectation names without a ref may be any number of elements, and is the caller's own choice.
    const meaning = isSubject ? meanings[source] : ref ? meanings[ref.replace(/^\D*/, '@e')] : undefined;
    const worded = meaning && targetOf(meaning, samples);
    if (worded && (worded.isUnique || ref)) {
      if (!worded.isUnique) warn(`has a target that is one of several alike: ${worded.target}. Narrow it in the file`);
      return isSubject || !rest ? worded.target : `${worded.target} ${samples.inShown(rest)}`;
    }
    if (ref)
      throw new SurefootError('refused', `${source} has no name by which to find it again`, {
        next: 'Do that step with a target that is no ref, and save again.',
      });
    if (isSubject)
      warn(`keeps the target ${quote(source, 80)} as you gave it, because no words tell its element from the others`);
    return samples.inShown(source);
  };
  const rewrite = {
    target,
    value: (text: string) => samples.inValue(text),
    expected: (text: string) => samples.inShown(text),
    address: (text: string) => samples.inAddress(text),
  };
  const step = rewritten(action, (text, role) => rewrite[role](text));

  const isPassword = meanings[action.on ?? '']?.secret && /^(fill|type)$/.test(action.do) && !action.secret;
  if (isPassword) warn('filled a password, which is not saved. Store it with `surefoot secret set password ORIGIN`');
  // A tab for every row would pile up.
  return tidied({
    ...step,
    newTab: undefined,
    ...(isPassword && { do: 'fill', value: undefined, secret: 'password' }),
  } as Step);
}

/** A record that holds a sample is named even if it stands alone now, since another row's may stand there later. */
function targetOf(meaning: Meaning, samples: Samples): { target: string; isUnique: boolean } | undefined {
  const { role, name, field, listed, context, alone, apart, frame } = meaning;
  if (name.endsWith('…') || (!name && !listed)) return undefined;
  const own = field ? undefined : context.find((text) => samples.nameOf(text));
  const within = [...new Set([own, alone || own ? undefined : apart])].flatMap((text) =>
    text ? `[in=${quoted(samples.inShown(text))}]` : [],
  );
  const named = quoted(field ? name.replaceAll('{{', '\\{{') : samples.inShown(name));
  const isText = role === 'text' || !listed;
  const target = isText
    ? `text=${named}`
    : field && name && within.length === 0
      ? `label=${named}`
      : `role=${role}${name && `[name=${named}]`}${within.join('')}`;
  return {
    target: frame ? `role=iframe[name=${quoted(frame)}] >> ${target}` : target,
    isUnique: alone || (!isText && within.length > 0),
  };
}

/** Without what is empty, and without lists of one. */
function tidied(step: Step): Step {
  const lean = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.length > 1 ? value : value[0];
    if (typeof value !== 'object' || value === null) return value;
    const entries = Object.entries(value)
      .map(([key, each]) => [key, lean(each)])
      .filter(([, each]) => each !== undefined);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  return lean(step) as Step;
}

function unproven(recorded: Recorded[], steps: Step[], hasParameters: boolean): string[] {
  const isChange = ({ effect }: Recorded) => effect === 'write' || effect === 'page';
  const lastChange = recorded.findLastIndex(isChange);
  return recorded.flatMap((each, at) => {
    if (each.effect !== 'write' && at !== lastChange) return [];
    const expected = steps.slice(at).flatMap(({ expect }) => (expect ? textsOf({ do: 'open', expect }) : []));
    if (expected.length === 0)
      return `step ${at + 1} writes, and no expectation proves it, so no row can be verified. Add one for the saved record`;
    const isOwn = !hasParameters || expected.some((text) => placesIn(text).length > 0);
    return isOwn
      ? []
      : `step ${at + 1} writes, and what is expected holds no parameter. A message proves little: expect the saved record`;
  });
}
