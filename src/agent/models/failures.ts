// What a failed request means. Providers agree on few statuses, and a stream has none, so their words count too.
import { type Advice, advise, flag } from '../../contracts/advice.ts';
import { type Cause, messageOf, SurefootError } from '../../contracts/errors.ts';
import { quote, tidy } from '../../text/text.ts';
import { ContextOverflow } from '../model.ts';
import { type Endpoint, howToSetKey } from './endpoint.ts';
import { isObject } from './json.ts';
import type { PictureFault } from './pictures.ts';
import { BadReply } from './stream.ts';

/** What a request can do without. `bare replies` are earlier ones that come with no reasoning. */
export type Feature = 'tools' | 'pictures' | 'memos' | 'bare replies';

/** A failure that is worth another try. */
export interface RetryableFailure {
  what: string;
  cause?: Cause;
  next: Advice;
  /** How many tries it is worth, with the first. */
  tries: number;
  /** The wait that the provider asked for. */
  waitMs?: number;
}

type Failure = SurefootError | RetryableFailure | { refused: Feature } | { picture: PictureFault; said: string };

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)|invalid_api_key|authentication_error/i;
const NO_QUOTA = anyOf(
  /insufficient_quota|billing_hard_limit/, // OpenAI
  /credit balance is too low|billing_error|API usage limits|spend_limit/, // Anthropic
  /"quotaId":\s*"\w*PerDay|limit: 0\b/, // Gemini, whose limits by the minute speak of a quota too
);
const OVERFLOW = anyOf(
  /prompt is too long|exceed context limit|request_too_large/, // Anthropic
  /context_length_exceeded|exceeds the context window|Request too large for/, // OpenAI
  /input token count.{0,30}exceeds the maximum/, // Gemini
  /exceed_context_size|exceeds the available context size|context size has been exceeded/, // llama.cpp
  /exceeds (the )?context length|longer than the context length/, // Ollama
  /maximum (context|model|prompt) length|context length is only/, // vLLM
  /greater than the context length|context (the )?overflows|context length of only|n_keep.{0,20}>= n_ctx/, // LM Studio
);
const UNFIT_PICTURE = anyOf(
  /image.{0,60}(exceed|too (large|big|long))/,
  /could not process image|unable to process input image|uploaded an unsupported image|image_parse_error/,
  /request payload size exceeds/, // Gemini
);
const TOO_MANY_PICTURES = /at most [1-9]\d* image|too many images/i;
const NO_CONNECTION = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|connect timeout|certificate|SSL|Failed to fetch/i;
const UNSUPPORTED = "(not? |n't |un)(support|enabled|allowed|available|recognized|permitted)";
const about = (subject: string) => new RegExp(`(${subject}).{0,60}${UNSUPPORTED}|${UNSUPPORTED}.{0,60}(${subject})`);
const REFUSALS: Record<Feature, RegExp> = {
  tools: anyOf(
    about('\\btools\\b|tool[ _](use|call|choice)|function[ _]call'),
    /--jinja|--enable-auto-tool-choice|support tool use/,
  ),
  pictures: anyOf(
    about('image|vision|multi-?modal'),
    /image_url|mmproj|not a multi-?modal|support image|required for image|At most 0 image|content must be a string/,
  ),
  memos: anyOf(
    /bound to a different conversation|invalid.{0,20}signature|thinking.{0,40}cannot be modified/,
    /encrypted.content|(corrupted|invalid) thought.signature|item.{0,80}of type 'reasoning'/,
    about('\\breasoning(_content|_details)?\\b'),
  ),
  'bare replies': /reasoning.content.{0,40}(must be passed back|is missing)|missing .?reasoning_content/i,
};

const LATER = 'Try again later, or take another model.';
const CHECK_ADDRESS = advise`Check ${flag('base-url')}: most end in /v1.`;

/** `dispensable` is what the request had and could do without. */
export function judge(error: unknown, endpoint: Endpoint, dispensable: Feature[]): Failure {
  const { provider, name, baseUrl, key } = endpoint;
  const model = `${provider.id}/${name}`;
  const { status, headers, message, words } = read(error);
  const said = cite(message, endpoint);
  const fatal = (what: string, next: Advice, cause?: Cause) => new SurefootError('failed', what, { next, cause });
  const badReply = (kind: BadReply['kind']) => judgeReply(kind, model, baseUrl, said);
  // LM Studio reports an overflow with the status 200.
  if (error instanceof BadReply)
    return badReply(error.kind === 'foreign' && OVERFLOW.test(words) ? 'no room' : error.kind);
  if (error instanceof SurefootError) return error;

  // The provider's words are left out here, since some repeat a part of the key.
  if (status === 401 || BAD_KEY.test(words)) {
    return key
      ? fatal(`${baseUrl} does not accept the key in ${key.source}`, 'Put a valid key there.', 'wrong-key')
      : fatal(`${baseUrl} needs a key`, howToSetKey(provider), 'no-key');
  }
  if (status === 402 || NO_QUOTA.test(words)) {
    return fatal(
      `the quota for ${model} is used up${said}`,
      'See to the plan or the credit, or take another model.',
      'no-quota',
    );
  }
  if (dispensable.includes('pictures') && status !== 429 && !/rate_limit/.test(words)) {
    if (TOO_MANY_PICTURES.test(words)) return { picture: 'too many', said };
    // Text alone hardly reaches a limit in bytes.
    if (status === 413 || UNFIT_PICTURE.test(words)) return { picture: 'unfit', said };
  }
  if (status === 413 || OVERFLOW.test(words)) return new ContextOverflow(model);
  const waitMs = waitAskedFor(headers, words);
  if (status === 429 || /rate_limit/.test(words)) {
    return { what: `${model} is at its rate limit`, cause: 'model-busy', next: LATER, tries: 6, waitMs };
  }
  const refused = dispensable.find((feature) => REFUSALS[feature].test(words));
  if (refused) return { refused };
  if (status === 404 || /model_not_found/.test(words)) {
    return fatal(
      `${baseUrl} does not know the model ${quote(name)}${said}`,
      advise`Check its name. ${CHECK_ADDRESS}`,
      'model-unknown',
    );
  }
  if (/content_filter|content_policy|invalid_prompt/.test(words)) return badReply('declined');
  if (status === 403)
    return fatal(`${model} may not be used${said}`, 'Check what the key is allowed to do.', 'model-forbidden');
  if (status >= 400 && status < 500 && status !== 408 && status !== 409) {
    const next = REFUSALS.tools.test(words)
      ? advise`Give ${flag('tool-calls')} prompted.`
      : 'Take another model, or mend what it names.';
    return fatal(`${model} rejects the request with ${status}${said}`, next, 'model-declined');
  }
  if (status >= 400 || /overloaded/i.test(words)) {
    return { what: `${model} is overloaded or failing${said}`, cause: 'model-busy', next: LATER, tries: 6, waitMs };
  }
  if (NO_CONNECTION.test(words)) {
    const next = provider.hosted
      ? 'Check the network.'
      : advise`Start the server, or give its address with ${flag('base-url')}.`;
    return { what: `cannot connect to ${baseUrl}${said}`, cause: 'model-unreachable', next, tries: 3 };
  }
  return badReply(/(headers|body) timeout/i.test(words) ? 'silent' : 'unfinished');
}

function judgeReply(kind: BadReply['kind'], model: string, baseUrl: string, said: string): Failure {
  switch (kind) {
    case 'redirected':
      return new SurefootError('failed', `${baseUrl} redirects elsewhere, and is not followed`, {
        cause: 'not-a-model',
        next: advise`Give the final address with ${flag('base-url')}.`,
      });
    case 'foreign':
      return new SurefootError('failed', `${baseUrl} does not answer with a model's stream${said}`, {
        cause: 'not-a-model',
        next: CHECK_ADDRESS,
      });
    case 'declined':
      return new SurefootError('failed', `${model} declined to answer${said}`, {
        cause: 'model-declined',
        next: 'Word the task differently, or take another model.',
      });
    case 'no room':
      return new ContextOverflow(model);
    case 'silent':
      return {
        what: `${model} fell silent`,
        cause: 'model-silent',
        next: 'Check the server, or take a smaller model.',
        tries: 2,
      };
    case 'too long':
      return {
        what: `${model} reached its output limit`,
        next: 'Ask for less, or give it a larger context.',
        tries: 2,
      };
    case 'unfinished':
      return { what: `the reply of ${model} broke off${said}`, cause: 'model-busy', next: LATER, tries: 4 };
  }
}

/** An error is the SDK's for a response, the provider's own object within a stream, or the network's. */
function read(error: unknown): { status: number; headers: Record<string, string>; message: string; words: string } {
  const fields = isObject(error) ? error : {};
  const body = typeof fields.responseBody === 'string' ? fields.responseBody : '';
  const message = typeof fields.message === 'string' ? fields.message : messageOf(error);
  const causes: string[] = [];
  for (let { cause } = fields; isObject(cause) && causes.length < 4; { cause } = cause) {
    causes.push(`${cause.code} ${cause.message}`);
  }
  return {
    status: Number(fields.statusCode ?? fields.code) || 0,
    headers: (fields.responseHeaders ?? {}) as Record<string, string>,
    // Where the SDK cannot read the body, its message is only the name of the status.
    message: body.startsWith('{') && !fields.data ? body : message,
    words: [message, fields.type, fields.code, body, ...causes].join('\n'),
  };
}

function cite(message: string, { key }: Endpoint): string {
  const safe = tidy(key ? message.replaceAll(key.value, '[key]') : message);
  return safe ? `: ${quote(safe, 300)}` : '';
}

function waitAskedFor(headers: Record<string, string>, words: string): number | undefined {
  const after = headers['retry-after'] || undefined;
  // A date is by the server's clock, which need not agree with ours.
  const now = Date.parse(headers.date ?? '') || Date.now();
  const ms = [
    Number.parseFloat(headers['retry-after-ms'] ?? ''),
    Number(after) * 1000,
    Date.parse(after ?? '') - now,
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(words)?.[1]) * 1000, // Gemini
  ].find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(0, ms);
}
