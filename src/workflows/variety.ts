// Values like a workflow's samples that differ from run to run, so that no two runs make the same record.
import { usageError } from '../contracts/errors.ts';
import { freeTextsOf } from './free-texts.ts';
import type { Values } from './template.ts';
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
    const free = freeTextsOf(steps).flatMap((write) => write.free);
    this.varied = open.flatMap(([name, { type, sample }]) =>
      type === 'text' && sample && free.includes(name) ? name : [],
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
