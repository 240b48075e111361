// Values like a workflow's samples that differ from run to run, so that no two runs make the same record.
import { usageError } from '../contracts/errors.ts';
import { saysOnly } from '../lexicon/match.ts';
import type { Step } from './step.ts';
import { placeholdersIn, type Values } from './template.ts';
import { readValues, type Workflow, withAnswers } from './workflow.ts';

const TAGS = 10_000;
/** With no vowels, a tag spells no word. */
const LETTERS = 'bcdfghkmnp';

export class Variety {
  /** The parameters that get a new value each time. */
  readonly varied: string[];
  readonly #base: Values;
  #tag = Math.floor(Math.random() * TAGS);

  /** The `given` values stay as they are. */
  constructor(workflow: Workflow, given: Values) {
    const { parameters, steps } = withAnswers(workflow);
    const open = Object.entries(parameters).filter(([name]) => !Object.hasOwn(given, name));
    const missing = open.flatMap(([name, { sample }]) => (sample === undefined ? name : []));
    if (missing.length > 0)
      throw usageError(
        `the workflow has no sample for ${missing.join(', ')}`,
        `Give ${missing.map((name) => `--param ${name}=…`).join(' ')}.`,
      );
    const samples = Object.fromEntries(open.map(([name, { sample = '' }]) => [name, sample]));
    this.#base = readValues(workflow, { ...samples, ...given }, {});
    this.varied = open.flatMap(([name, { type, sample }]) =>
      type === 'text' && sample && isFree(name, steps) ? name : [],
    );
  }

  next(): Values {
    const tag = String(this.#tag++ % TAGS).padStart(4, '0');
    return {
      ...this.#base,
      ...Object.fromEntries(this.varied.map((name) => [name, tagged(this.#base[name] ?? '', tag)])),
    };
  }
}

const holds = (templates: Step['value'], name: string) =>
  [templates ?? []].flat().some((template) => placeholdersIn(template).some((each) => each.name === name));

const isSearch = ({ on = '' }: Step) => /searchbox/.test(on) || saysOnly(/"(.*?)"/.exec(on)?.[1] ?? '', 'search');

/** Whether it is typed into a form. A value that finds a record or an option before the first write must stay. */
function isFree(name: string, steps: Step[]): boolean {
  const types = (step: Step) => /^(fill|type)$/.test(step.do) && !isSearch(step) && holds(step.value, name);
  const finds = (step: Step) =>
    holds(step.on, name) || holds(step.to, name) || (!types(step) && holds(step.value, name));
  const typedAt = steps.findIndex(types);
  const writtenAt = steps.findIndex(({ sample }, at) => sample && at >= typedAt);
  return typedAt >= 0 && !steps.slice(0, writtenAt < 0 ? undefined : writtenAt + 1).some(finds);
}

/** Keeps the sample's shape, since a site may check it: an address stays one, and a name gets no digits. */
export function tagged(sample: string, tag: string): string {
  const letters = tag.replace(/\d/g, (digit) => LETTERS.charAt(Number(digit)));
  const word = /\p{Lu}/u.test(sample) && !/\p{Ll}/u.test(sample) ? letters.toUpperCase() : letters;
  if (/^\S+@\S+$/.test(sample)) return sample.replace('@', `.${letters}@`);
  if (/^https?:\/\/\S+$/.test(sample)) return `${sample}${/^https?:\/\/[^/]*$/.test(sample) ? '/' : ''}${letters}`;
  if (/\p{L}{2}.*\s|\s.*\p{L}{2}/su.test(sample)) return `${sample} ${word}`;
  if (/\d{4}/.test(sample)) return sample.replace(/\d{4}(?!.*\d{4})(?!\d)/s, tag);
  return sample + (/\d$/.test(sample) ? tag : word);
}
