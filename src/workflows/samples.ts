// Finding the sample values in what was recorded, so that each can give way to its parameter.
import { escapeRegExp } from '../contracts/text.ts';
import { inForm, literal, place } from './template.ts';

/** Grouped forms come first: a sample below 1,000 cannot tell, and most sites group. */
const NUMBER_FORMS = ['1,234.00', '1.234,00', '1 234,00', "1'234.00", '1234.00', '1234,00', '1,234', '1.234', '1 234'];
const DATE_FORMS = [
  'MM/dd/yyyy',
  'dd/MM/yyyy',
  'M/d/yyyy',
  'd/M/yyyy',
  'dd.MM.yyyy',
  'd.M.yyyy',
  'yyyy/MM/dd',
  'dd-MM-yyyy',
  'MMMM d, yyyy',
  'MMM d, yyyy',
  'd MMMM yyyy',
  'd MMM yyyy',
  'yyyy年M月d日',
];
/** Inside a longer text, a shorter sample is more likely chance. */
const MIN_PART_CHARS = 3;

const isNumber = (sample: string) => /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(sample);
export const isDate = (sample: string) => /^\d{4}-\d\d-\d\d$/.test(sample);

export class Samples {
  /** The parameters that were found, and those that the site shows as a formatted number. */
  readonly used = new Set<string>();
  readonly formatted = new Set<string>();
  readonly #samples: [name: string, sample: string][];

  constructor(samples: Record<string, string>) {
    this.#samples = Object.entries(samples);
  }

  /** The parameter whose sample is the whole text. */
  nameOf(text: string): string | undefined {
    return this.#samples.find(([, sample]) => sample === text)?.[0];
  }

  /** In what is typed. */
  inValue(text: string): string {
    return this.#replace(text, () => []);
  }

  /** In what the page shows, where a number or a date may have the site's own form. */
  inShown(text: string): string {
    return this.#replace(text, (sample) => (isNumber(sample) ? NUMBER_FORMS : isDate(sample) ? DATE_FORMS : []));
  }

  /** Only as a whole part of the path or the query, never of the host. */
  inAddress(text: string): string {
    const [, start = '', rest = ''] = /^((?:\w+:\/\/)?[^/?#]*)(.*)$/s.exec(text) ?? [];
    const part = (whole: string) => {
      const name = this.#samples.find(([, sample]) =>
        [
          sample,
          encodeURIComponent(sample),
          encodeURI(sample),
          encodeURIComponent(sample).replaceAll('%20', '+'),
        ].includes(whole),
      )?.[0];
      if (name) this.used.add(name);
      return name ? place(name, 'url') : literal(whole);
    };
    return literal(start) + rest.replace(/[^/?&=#*]+/g, part);
  }

  #replace(text: string, formsOf: (sample: string) => string[]): string {
    const spellings = new Map<string, { name: string; form?: string }>();
    for (const [name, sample] of this.#samples) spellings.set(sample, { name });
    for (const [name, sample] of this.#samples) {
      for (const form of formsOf(sample))
        if (!spellings.has(inForm(sample, form))) spellings.set(inForm(sample, form), { name, form });
    }
    const sought = [...spellings.keys()]
      .filter((each) => each === text || each.length >= MIN_PART_CHARS)
      .sort((a, b) => b.length - a.length);
    if (sought.length === 0) return literal(text);
    // Neither a part of a word, nor of a longer number.
    const pattern = new RegExp(
      `(?<![A-Za-z\\d]|\\d[.,])(${sought.map(escapeRegExp).join('|')})(?![A-Za-z\\d]|[.,]\\d)`,
    );
    const replace = (piece: string, at: number) => {
      const found = at % 2 === 1 && spellings.get(piece);
      if (!found) return literal(piece);
      this.used.add(found.name);
      if (found.form && !found.form.includes('yyyy')) this.formatted.add(found.name);
      return place(found.name, found.form);
    };
    return text.split(pattern).map(replace).join('');
  }
}
