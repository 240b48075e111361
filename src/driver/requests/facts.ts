import type { PendingFact, RequestFact } from '../../contracts/facts.ts';
import { showUrl } from '../../values/urls.ts';
import { fateOf, type Request } from './request.ts';

function requestFact(request: Request, pageUrl: string): RequestFact {
  const { method, url, status, error, rule } = request.exchange;
  const { write } = request;
  // Nobody is waiting for what telemetry answers.
  const thirdParty = !write && (request.thirdParty || (request.unsafe && request.named === 'telemetry'));
  return {
    kind: 'request',
    method,
    url: showUrl(url, pageUrl),
    write,
    fate: fateOf(request),
    // Once there is a status, what became of the body does not matter.
    ...(status === undefined ? error !== undefined && { error } : { status }),
    ...(thirdParty && { thirdParty }),
    ...(rule && { rule }),
  };
}

/** One fact for each kind of request, with a count, so that a write that was sent twice shows. */
export function requestFacts(requests: Request[], pageUrl: string): RequestFact[] {
  const facts = new Map<string, RequestFact>();
  for (const fact of requests.map((request) => requestFact(request, pageUrl))) {
    const key = JSON.stringify(fact);
    const same = facts.get(key);
    facts.set(key, same ? { ...same, times: (same.times ?? 1) + 1 } : fact);
  }
  return [...facts.values()];
}

/** For requests that are not over. Of one that has its status, only the body is missing. */
export function unfinishedFacts(requests: Request[], pageUrl: string): (RequestFact | PendingFact)[] {
  return requestFacts(requests, pageUrl).map((fact) => {
    const { method, url, write, rule } = fact;
    return fact.fate === 'open' ? fact : { kind: 'pending', work: 'body', method, url, write, rule };
  });
}
