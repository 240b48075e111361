// What the body of an answer says about a write: that it was refused, or that another value was kept.
import { shorten, tidy } from '../../text/text.ts';
import { mayBeFormOf } from '../requests/matching.ts';
import { jsonIn } from '../requests/request.ts';

type Fields = Record<string, unknown>;

const MAX_DEPTH = 4;
const MAX_OBJECTS = 200;
const MAX_WORDS_CHARS = 300;
const ERRORS = /^(errors?|user_?errors|validation_?errors|error_?(message|msg)|exception|fault)$/i;
const OUTCOME = /^(ok|success|succeeded|is_?success)$/i;
const FAILING = /^(error|fail(ed|ure)?|invalid|denied|rejected|forbidden|unauthori[sz]ed)$/i;
const WORDS = /^(message|msg|detail|description|reason|title|text|error_description)$/i;
/** Members that wrap the result, and so speak for the whole answer. */
const ENVELOPE = /^(data|result|response|payload|body|meta|json)$/i;
const ID = /^(_?id|uuid|pk|guid)$/i;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The JSON in a body: all of it, each line of a stream such as a server action's, or a message after its packet type. */
function documentsIn(text: string): unknown[] {
  const whole = jsonIn(text);
  if (whole !== undefined) return [whole];
  const lines = text.split('\n', 200).filter((line) => /^(\w*:)?\s?\{|^\d+\[/.test(line));
  return lines.flatMap((line) => jsonIn(line.replace(/^[^{[]*/, '')) ?? []);
}

function isEmpty(value: unknown): boolean {
  if (typeof value !== 'object' || value === null)
    return !value || /^(0|false|null|none|ok|\$undefined)$/i.test(String(value));
  return Object.values(value).every(isEmpty);
}

/** The sentences in an error, however it is nested. */
function wordsIn(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return /\p{L}/u.test(value) ? [value] : [];
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return [];
  const members = Object.entries(value);
  const nested = members
    .filter(([, each]) => typeof each === 'object')
    .filter(([key]) => !/^(path|locations|extensions|field|loc|stack|trace)$/.test(key));
  const own = members.filter(([key]) => WORDS.test(key) || ERRORS.test(key));
  return [...new Set([...(own.length > 0 ? own : members), ...nested].map(([, each]) => each))].flatMap((each) =>
    wordsIn(each, depth + 1),
  );
}

const inShort = (words: string[]) => shorten(tidy([...new Set(words)].slice(0, 3).join(' ')), MAX_WORDS_CHARS);

/** The reason given in an answer that is known to be a refusal. For an HTML page, it is read from the DOM instead. */
export function reasonIn(text: string): string {
  const documents = documentsIn(text);
  if (documents.length > 0) return inShort(documents.flatMap((each) => wordsIn(each)));
  return text.length <= MAX_WORDS_CHARS && !text.includes('<') ? tidy(text) : '';
}

/**
 * The reason, possibly empty, if the answer is a refusal; otherwise undefined. `typed` are the values that were sent.
 */
export function refusalIn(text: string, typed: string[]): string | undefined {
  const fault = /<(?:\w+:)?faultstring>([^<]*)/.exec(text.slice(0, 2000))?.[1];
  if (fault !== undefined || /^\s*(error|failed)\b[^<]{0,300}$/i.test(text)) return tidy(fault ?? text);

  const search = (value: unknown, depth: number, inGraph: boolean): string | undefined => {
    if (depth > MAX_DEPTH) return undefined;
    if (Array.isArray(value))
      return depth > 0 ? undefined : firstOf(value.slice(0, 20), (each) => search(each, 1, false));
    if (!isFields(value)) return undefined;
    const members = Object.entries(value);
    const echoes = members.some(([key, each]) => !WORDS.test(key) && typed.includes(each as string));
    const hasId = members.some(([key]) => ID.test(key)) && !('jsonrpc' in value);
    // This object is the saved record, where an `error` or `status` member is only data.
    if ((echoes && hasId) || (hasId && depth > 1)) return undefined;

    const { data, status, errcode } = value;
    const isPartial =
      isFields(data) &&
      Object.keys(data).length > 0 &&
      Array.isArray(value.errors) &&
      !Object.values(data).includes(null) &&
      value.errors.every((each) => each?.path?.length > 1);
    const errors = members.filter(([key, each]) => ERRORS.test(key) && !isEmpty(each) && !isPartial && !echoes);
    const saysNo = members.some(([key, each]) => OUTCOME.test(key) && each === false) || !isEmpty(errcode);
    const failing =
      !hasId && !echoes && (FAILING.test(String(status)) || (Number(status) >= 400 && Number(status) < 600));
    if (errors.length > 0)
      return inShort(errors.flatMap(([, each]) => (each === true ? said(members) : wordsIn(each))));
    if (saysNo || failing) return inShort(said(members));
    // Under GraphQL's `data`, each operation has a result of its own.
    const inner = members.filter(([key]) => inGraph || ENVELOPE.test(key));
    return firstOf(inner, ([key, each]) => search(each, depth + 1, key === 'data' && !inGraph));
  };
  return firstOf(documentsIn(text), (each) => search(each, 0, false));
}

const said = (members: [string, unknown][]) =>
  members.flatMap(([key, each]) =>
    WORDS.test(key) || ENVELOPE.test(key) || /^errmsg$/.test(key) ? wordsIn(each) : [],
  );

function firstOf<Item>(items: Item[], find: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

function objectsIn(text: string): Fields[] {
  const waiting = documentsIn(text);
  for (const value of waiting) {
    if (waiting.length < MAX_OBJECTS && typeof value === 'object' && value !== null)
      waiting.push(
        ...Object.values(value)
          .filter((each) => typeof each === 'object')
          .slice(0, 20),
      );
  }
  return waiting.filter(isFields);
}

/** A request's members, from JSON, a form, or a multipart form. */
function membersOf(body: string): [string, unknown][] {
  const parts = [...body.matchAll(/name="([^"]*)"\r\n\r\n(.*?)\r\n--/gs)].map(
    ([, name = '', value = '']): [string, string] => [name, value],
  );
  const flat = parts.length > 0 ? parts : /^\s*[[{]/.test(body) ? [] : [...new URLSearchParams(body)];
  const nested = [body, ...flat.map(([, value]) => value)].flatMap(objectsIn).flatMap(Object.entries);
  return [...flat.map(([name, value]): [string, string] => [name.replace(/.*\[(\w+)\]$/, '$1'), value]), ...nested];
}

/** The value that the answer's record has in place of `typed`, under the same field name, if the two differ. */
export function otherValueIn(sent: string, answer: string, typed: string): string | undefined {
  const isScalar = (value: unknown) => typeof value === 'string' || typeof value === 'number';
  const names = membersOf(sent).flatMap(([name, value]) =>
    isScalar(value) && String(value).trim() === typed.trim() ? name : [],
  );
  const records = objectsIn(answer).filter((each) => Object.keys(each).some((key) => ID.test(key)));
  const held = records.flatMap((record) => names.map((name) => record[name]).filter(isScalar)).map(String);
  return held.length === 1 && held[0] && !mayBeFormOf(typed, held[0]) ? held[0] : undefined;
}
