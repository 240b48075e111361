// What the driver and the page's script agree on while no write may leave: in a dry run, and in a read-only session.

/** The function by which the script tells the driver of a message that it has kept back. */
export const SEAL_BINDING = '__surefootWithheld';

export interface SealTerms {
  /** The source of a pattern for the addresses that only read, without their queries. */
  reads: string;
}

export interface WithheldMessage {
  url: string;
  text: string;
}

const MAX_HEARTBEAT_CHARS = 120;
const BEAT = /^(ping|pong|heartbeat|keep|alive|keepalive)$/;
const ENVELOPE = /^(type|event|op|action|topic|payload|data|id|ref|time|timestamp|ts|null|phoenix)$/;
const GRAPHQL_CONTROL = /^\{[^{}]*"type": ?"(connection_init|complete|stop)"/;
const GRAPHQL_READ = /"query": ?"(\s|\\n)*(query|subscription|\{)/;

function isHeartbeat(text: string): boolean {
  if (text.length > MAX_HEARTBEAT_CHARS || /[^ -~\s]/.test(text.slice(2))) return false;
  const words = (text.toLowerCase().match(/[a-z]+/g) ?? []).filter((word) => !ENVELOPE.test(word));
  return words.length > 0 ? words.every((word) => BEAT.test(word)) : /^(\d?|\{\})$/.test(text);
}

/** Whether a message on a socket is sure to change nothing. */
export function messageOnlyReads({ url, text }: WithheldMessage, { reads }: SealTerms): boolean {
  if (/\bmutation\b/.test(text)) return false;
  return isHeartbeat(text) || GRAPHQL_CONTROL.test(text) || GRAPHQL_READ.test(text) || isNamed(url, reads);
}

/** A query is left out, since any address can hold any other in it. */
export function isNamed(url: string, reads: string): boolean {
  return new RegExp(reads).test(url.replace(/[?#].*/s, ''));
}
