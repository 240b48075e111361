// Finding the sample values in what was recorded, so that each can give way to its parameter.
import { usageError } from '../../contracts/errors.ts';
import { escapeRegExp, quote, tidy } from '../../text/text.ts';
import { isDate, isDateTime } from '../../values/days.ts';
import { isNumber } from '../../values/numbers.ts';
import { inForm } from '../forms.ts';
import { literal, PARAMETER_NAME, placeholder, type Values } from '../template.ts';
import { itemsOf, readValue } from '../values.ts';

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
const TIME_FORMS = ['HH:mm', 'HH:mm:ss', 'H:mm', 'h:mm a', 'hh:mm a'];
/** A site may have one field for both, or one for each. */
const DATETIME_FORMS = ['yyyy-MM-dd', ...DATE_FORMS]
  .flatMap((date) => [...TIME_FORMS.flatMap((time) => [`${date} ${time}`, `${date}, ${time}`]), date])
  .concat(TIME_FORMS);
/** Inside a longer text, a shorter sample is more likely chance. */
export const MIN_PART_CHARS = 3;

/** A sample is neither a part of a word, nor of a longer number. Chinese and Japanese do not part their words. */
const LETTER = String.raw`[\d\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]`;
const STARTS = String.raw`(?<!${LETTER}|\d[.,](?=\d))`;
const ENDS = String.raw`(?!${LETTER}|(?<=\d)[.,]\d)`;
/** An address's scheme and host, or a host alone. */
const HOST = /^(\w+:\/\/[^/?#]*|[\w.-]+[.:]\w+(?=[/?#]|$))?/;
/** A secret's stand-in is a part of its own, even in an address that another carries. */
const ADDRESS_PART = /‹[^›]+›|[^/?&=#*‹]+=?/g;

/** Maps each spelling of a sample value to the placeholder that produces it. */
type Spellings = Map<string, string>;

/** Each method makes a template of a text. */
export class Samples {
  readonly #samples: [name: string, sample: string][];
  readonly #lists: [name: string, items: string[]][];

  constructor(samples: Values, lists: Values = {}) {
    this.#samples = Object.entries(samples).map(([name, text]) => [name, readValue('datetime', text) ?? text]);
    this.#lists = Object.entries(lists).map(([name, list]) => [name, itemsOf(list)]);
    for (const [name, sample] of this.#samples) {
      const twin = this.#samples.find(([other, its]) => other !== name && its === sample)?.[0];
      if (!PARAMETER_NAME.test(name))
        throw usageError(
          `${quote(name, 60)} cannot name a parameter`,
          'Use letters, digits, - and _, as in credit_limit.',
        );
      if (!tidy(sample)) throw usageError(`the sample of ${name} is empty`, 'Give the value that you used.');
      if (twin)
        throw usageError(`${name} and ${twin} have the same sample`, 'Do the row again with values that differ.');
    }
  }

  get any(): boolean {
    return this.#samples.length > 0;
  }

  /** Whether this parameter is a date, with or without a time. */
  isMoment(name: string): boolean {
    return this.#samples.some(([each, sample]) => each === name && timeFormsOf(sample).length > 0);
  }

  /** In what is typed. */
  inValue(text: string): string {
    return replaceIn(text, this.#spellings(timeFormsOf));
  }

  /** The placeholder of the list parameter that this text shows, whole or as one item. */
  listShownAs(text: string): string | undefined {
    const [name] = this.#lists.find(([, items]) => [...items, items.join(', ')].includes(text)) ?? [];
    return name && placeholder(name);
  }

  /** In what the page shows, where a number or a date may have the site's own form. */
  inShown(text: string): string {
    return replaceIn(text, this.#spellings(formsOf));
  }

  /** In a target as it was given, whose quotes may hold a sample in escaped form. */
  inTarget(text: string): string {
    const spellings = this.#spellings(formsOf);
    for (const [name, sample] of this.#samples) spellings.set(sample.replace(/["\\]/g, '\\$&'), placeholder(name));
    // A role's name and a prefix are the target's own words.
    const pieces = text.split(/((?<=^|>>)\s*(?:role=\w+|text=|label=|css=|xpath=)|\[(?:name|in)=)/);
    return pieces.map((piece, at) => (at % 2 ? piece : replaceIn(piece, spellings))).join('');
  }

  /** As the whole address, or as a whole part of its path or query. Never in its host. */
  inAddress(text: string): string {
    const whole = this.#samples.find(([, sample]) => sample === text && /^https?:\/\//.test(text));
    if (whole) return placeholder(whole[0]);
    const spellings: Spellings = new Map();
    for (const [name, sample] of this.#samples) {
      spellings.set(inForm(sample, 'query'), placeholder(name, 'query'));
      for (const spelt of [sample, encodeURI(sample.toWellFormed()), inForm(sample, 'url')])
        spellings.set(spelt, placeholder(name, 'url'));
    }
    const [host = ''] = HOST.exec(text) ?? [];
    const rest = text.slice(host.length).replace(ADDRESS_PART, (part) => spellings.get(part) ?? literal(part));
    return literal(host) + rest;
  }

  /** Where two spellings are alike, the plain one wins, and then the earlier form. */
  #spellings(forms: (sample: string) => string[]): Spellings {
    const spellings: Spellings = new Map(this.#samples.map(([name, sample]) => [sample, placeholder(name)]));
    for (const [name, sample] of this.#samples) {
      for (const form of forms(sample))
        if (!spellings.has(inForm(sample, form))) spellings.set(inForm(sample, form), placeholder(name, form));
    }
    return spellings;
  }
}

const timeFormsOf = (sample: string) => (isDate(sample) ? DATE_FORMS : isDateTime(sample) ? DATETIME_FORMS : []);

function formsOf(sample: string): string[] {
  if (isDate(sample) || isDateTime(sample)) return timeFormsOf(sample);
  // A code with a leading zero is no amount.
  return isNumber(sample) && !/^-?0\d/.test(sample) ? NUMBER_FORMS : [];
}

function replaceIn(text: string, spellings: Spellings): string {
  const whole = spellings.get(text);
  const sought = [...spellings.keys()].filter((each) => each.length >= MIN_PART_CHARS && text.includes(each));
  if (whole || sought.length === 0) return whole ?? literal(text);
  const longestFirst = sought.sort((a, b) => b.length - a.length).map(escapeRegExp);
  const pieces = text.split(new RegExp(`${STARTS}(${longestFirst.join('|')})${ENDS}`, 'u'));
  return pieces.map((piece, at) => (at % 2 ? spellings.get(piece) : literal(piece))).join('');
}
