// Facts about the writes that the gate withheld, and about socket messages that got past it.
import type { Fact, WithheldFact, WithheldFor } from '../../contracts/facts.ts';
import { messageOnlyReads, type SealTerms } from '../../contracts/seal.ts';
import type { FieldValue } from '../../contracts/verdicts.ts';
import { shorten } from '../../text/text.ts';
import { showUrl } from '../../values/urls.ts';
import { sentText } from '../requests/exchange.ts';
import { isMessage, type Request } from '../requests/request.ts';
import { type Outgoing, outgoingMessage } from './outgoing.ts';

export interface Withheld {
  write: Outgoing;
  why: WithheldFor;
  /** The page that sent it. */
  from: string;
}

const MAX_FIELDS = 100;
const MAX_VALUE_CHARS = 4000;

function shownFields({ fields }: Outgoing): FieldValue[] {
  const rest = fields.length > MAX_FIELDS ? [{ name: '…', value: `and ${fields.length - MAX_FIELDS} more` }] : [];
  const shown = fields.slice(0, MAX_FIELDS);
  return [
    ...shown.map(({ name, value }) => ({ name: shorten(name, 200), value: shorten(value, MAX_VALUE_CHARS) })),
    ...rest,
  ];
}

/** One fact for each address and payload. `isOwn` says whether a write is the action's, and not the page's background. */
export function withheldFacts(withheld: Withheld[], isOwn: (write: Outgoing) => boolean): WithheldFact[] {
  const facts = withheld.flatMap(({ write, why, from }): WithheldFact[] => {
    const own = isOwn(write) || why === 'approval' || why === 'repeat';
    if (write.isIncidental && !own) return [];
    const { method, url, risk } = write;
    const fields = own || why === 'dry-run' ? shownFields(write) : [];
    return [{ kind: 'withheld', why, method, url: showUrl(url, from), write: own, fields, ...(risk && { risk }) }];
  });
  const distinct = [...new Map(facts.map((fact) => [JSON.stringify(fact), fact])).values()];
  return distinct.sort((a, b) => Number(b.write) - Number(a.write));
}

/** What an approval prompt shows: each request, followed by its payload. */
export function sendsOf(facts: WithheldFact[]): FieldValue[] {
  return facts.flatMap(({ method, url, fields }) => [{ name: method, value: url }, ...fields]);
}

/** A socket's messages cannot be paused. Reports the first that went out despite the seal, or without approval. */
export function ungatedFacts(
  requests: Request[],
  sealed: SealTerms | undefined,
  permits: (write: Outgoing) => boolean,
  pageUrl: string,
): Fact[] {
  const facts = requests
    .filter((request) => isMessage(request) && request.exchange.method === 'SEND' && !request.onLoad)
    .flatMap(({ exchange }): Fact[] => {
      const message = { url: exchange.url, text: sentText(exchange) ?? '' };
      const url = showUrl(exchange.url, pageUrl);
      if (sealed) return messageOnlyReads(message, sealed) ? [] : [{ kind: 'ungated', url }];
      const write = outgoingMessage(message, []);
      return write.risk && !permits(write) ? [{ kind: 'ungated', url, risk: write.risk }] : [];
    });
  return facts.slice(0, 1);
}
