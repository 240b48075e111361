// Which of a page's requests are writes. No one sign is enough, so they are weighed together.
import { type Entry, isDistinctiveText, isTyped } from './entries.ts';
import { sentText } from './exchange.ts';
import { occursIn } from './matching.ts';
import { fateOf, isGraphqlQuery, isMessage, type Request, wasGivenUp } from './request.ts';

/**
 * What the control that was used is for, as far as its role and name say.
 * - `save`: it saves, sends or deletes.
 * - `search`: it searches, filters or previews.
 * - `browse`: it leads somewhere.
 * - `edit`: it is a field.
 * - `press`: it does not say.
 */
export type Purpose = 'save' | 'search' | 'browse' | 'edit' | 'press';

const readings = new WeakMap<Request, { body: string | undefined; carried: Entry[]; isQuery: boolean }>();

/** Cached per request, and redone if the body changes, since a long body arrives after its request. */
function readingOf(request: Request) {
  const body = sentText(request.exchange);
  let reading = readings.get(request);
  if (!reading || reading.body !== body) {
    const text = `${request.exchange.url.replace(/^[^?]*/, '')}\n${body ?? ''}`;
    const carried = request.entered.filter((entry) => isTyped(entry) && occursIn(text, entry.value));
    reading = { body, carried, isQuery: isGraphqlQuery(body ?? '') };
    readings.set(request, reading);
  }
  return reading;
}

/** The typed entries that went with it. */
export const carriedBy = (request: Request): Entry[] => readingOf(request).carried;

/** A short value may be in any payload by chance, so it counts only where a write is likely anyway. */
function carries(request: Request): boolean {
  const isLikely = !request.thirdParty && !request.beacon && !request.named && !request.onLoad;
  return carriedBy(request).some((entry) => isLikely || isDistinctiveText(entry));
}

/** Sets `write` on each request of one action. */
export function markWrites(requests: Request[], purpose: Purpose): void {
  const writes = new Set(writesAmong(requests, purpose));
  for (const request of requests) request.write = writes.has(request);
}

/** A search control's request still counts as a write if it looks like a change, or may be a change that failed. */
function isMoreThanSearch(request: Request): boolean {
  const { method, status } = request.exchange;
  if (isMessage(request) || request.background || request.named) return false;
  return method !== 'POST' || status === 201 || (/failed|lost/.test(fateOf(request)) && !wasGivenUp(request));
}

/** A page may acknowledge the answer to its message, and nothing answers that. */
function withoutReceipts(messages: Request[]): Request[] {
  const answered = messages.filter((each) => fateOf(each) === 'done');
  const firstAt = Math.min(...answered.map(({ exchange }) => exchange.startedAt + exchange.ms));
  return messages.filter((each) => answered.includes(each) || each.exchange.startedAt < firstAt);
}

export function writesAmong(requests: Request[], purpose: Purpose): Request[] {
  const unsafe = requests.filter(
    (each) => each.unsafe && each.exchange.from !== 'cache' && !readingOf(each).isQuery && !each.onLoad,
  );
  const own = unsafe.filter((each) => !each.thirdParty);
  if (purpose === 'search') return own.filter(isMoreThanSearch);

  const isFormPost = ({ exchange }: Request) => exchange.type === 'document';
  const follows = (each: Request) => !each.background && !isMessage(each) && (isFormPost(each) || purpose !== 'browse');
  const plain = own.filter((each) => !each.named && (carries(each) || follows(each)));
  // A request that the page abandons as it leaves is seldom the action's write.
  const answered = plain.filter((each) => carries(each) || isFormPost(each) || !wasGivenUp(each));
  const isEdit = purpose === 'edit';
  const isSave = purpose === 'save';

  const elsewhere = unsafe.filter((each) => each.thirdParty && !each.named && carries(each));
  if (answered.length > 0) return answered.some(carries) ? answered : [...answered, ...elsewhere];
  const tiers = [
    elsewhere,
    plain.filter(({ exchange }) => isSave || exchange.method !== 'POST'),
    own.filter((each) => each.named === 'telemetry' && carries(each) && !(isEdit && each.beacon)),
    // Some frameworks send each value as it is typed, and then a bare click.
    withoutReceipts(own.filter((each) => isMessage(each) && !each.background)).filter(
      (each) => isSave || (purpose === 'press' && each.entered.some(isTyped)),
    ),
    own.filter((each) => each.named === 'telemetry' && !isEdit && follows(each) && (isSave || !wasGivenUp(each))),
    own.filter((each) => each.named === 'query' && isSave && (carries(each) || follows(each))),
    unsafe.filter((each) => each.thirdParty && !each.named && isSave && follows(each) && fateOf(each) !== 'lost'),
  ];
  return tiers.find((tier) => tier.length > 0) ?? [];
}
