// Whether a request deletes, pays, sends or publishes, by its own method, address or operation.
import type { FieldValue } from '../../contracts/verdicts.ts';
import { type Risk, riskInIdentifier, riskInText } from '../../lexicon/risk.ts';
import { isSecretName } from '../../secrecy/names.ts';
import { pathOf } from '../../values/urls.ts';
import { isSafeMethod } from '../requests/request.ts';

export interface RequestParts {
  method: string;
  url: string;
  /** Those of its query and of its body. */
  fields: FieldValue[];
}

/** The fields in which frameworks name what is to be done. A batch names it once for each part. */
const OPERATION = /^(\d+\.|params\.|requests\.\d+\.)?_?(method|action|operation|operationName|cmd|command|do|intent)$/;
/** A nested form marks a record for deletion with a checkbox. */
const DELETION_MARK = /(^|[-.[])_?(delete|destroy)\]?$/i;
const GRAPHQL_SOURCE = /^(\d+\.|payload\.)?query$/;
/** Things that cost nothing to make again, so deleting or sending them is no risk. */
const DISPOSABLE =
  /(^| )(sessions?|log ?out|sign ?out|locks?|presence|typing|cache|filters?|drafts?|likes?|star(s|red)?|favou?rites?|reactions?|(follow|watch)(s|ers|ing)?|signalr|xhr)( |$)/;
const ANALYTICS_TYPE = /^(event|pageview|page|track|identify)$/;
/** A longer segment of a path is a record's title. */
const MAX_COMMAND_WORDS = 3;

const wordsOf = (identifier: string) =>
  identifier
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d\u00c0-\uffff]+/)
    .filter(Boolean);

/** On its own, only a word for deleting counts: `trash` is a command, but `post` is as often a noun. */
const riskInCommand = (name: string) =>
  riskInIdentifier(name) ?? (riskInText(name) === 'delete' ? 'delete' : undefined);

const isDisposable = (identifier: string) => DISPOSABLE.test(wordsOf(identifier).join(' '));

/** The fields at the top of a GraphQL mutation, which say what it does. */
function mutationsIn(source: string): string[] {
  let body = /\bmutation\b(.*)/s.exec(source.slice(0, 20_000).replace(/"(\\.|[^"\\])*"/g, ''))?.[1] ?? '';
  body = body.replace(/\([^()]*\)/g, '').replace(/^[^{]*\{/, '');
  for (let before = ''; before !== body; ) [before, body] = [body, body.replace(/\{[^{}]*\}/g, ' ')];
  return body.replace(/\}.*/s, '').match(/\w+\b(?!\s*:)/g) ?? [];
}

function operationsIn(fields: FieldValue[]): string[] {
  return fields.flatMap(({ name, value }) => {
    if (GRAPHQL_SOURCE.test(name)) return mutationsIn(value);
    if (DELETION_MARK.test(name)) return /^(1|on|true|yes|delete)$/i.test(value) ? 'delete' : [];
    return OPERATION.test(name) && /^[\w./:-]{1,80}$/.test(value) ? value : [];
  });
}

export function riskOfOperation(fields: FieldValue[]): Risk | undefined {
  const operations = operationsIn(fields).filter((operation) => !isDisposable(operation));
  return operations.map(riskInCommand).find(Boolean);
}

/** The segments of a path, less the ids and the file's extension, the last one first. */
function namesInPath(url: string): string[] {
  const segments = pathOf(url)
    .replace(/\.(php|json|aspx?|html?|do|action|cgi)$/, '')
    .split('/');
  return segments
    .map((segment) => new URLSearchParams(`x=${segment}`).get('x') ?? '')
    .filter((segment) => segment && !/^\W*\d|\d\w*\d|^v\d$/.test(segment))
    .reverse();
}

function riskOfAddress(method: string, url: string): Risk | undefined {
  const [last = '', before = ''] = namesInPath(url);
  const risk = wordsOf(last).length <= MAX_COMMAND_WORDS ? riskInCommand(last) : undefined;
  // To change a payment's record is not to pay, and to open an invitation is not to send one.
  if (risk === 'delete' || (risk && (risk === 'pay' ? method === 'POST' : !isSafeMethod(method)))) return risk;
  // In `/delete/some-title`, the command comes before its subject.
  return wordsOf(before).length === 1 && riskInIdentifier(before) === 'delete' ? 'delete' : undefined;
}

export function riskOfRequest({ method, url, fields }: RequestParts): Risk | undefined {
  // A GET counts as a command only if it carries a CSRF token. Without one, it most likely just opens a form.
  if (isSafeMethod(method) && !fields.some(({ name }) => isSecretName(name))) return undefined;
  if (fields.some(({ name, value }) => name === 'type' && ANALYTICS_TYPE.test(value))) return undefined;
  if (
    namesInPath(url)
      .slice(0, 2)
      .some((name, at) => (at === 0 || name === 'signalr') && isDisposable(name))
  )
    return undefined;
  return method === 'DELETE' ? 'delete' : (riskOfOperation(fields) ?? riskOfAddress(method, url));
}
