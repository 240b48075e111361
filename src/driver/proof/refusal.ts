// Whether the site said no: by a status, in the body of its answer, by asking to sign in, or on the page.

import type { PageMessage } from '../../contracts/display.ts';
import type { FactOf } from '../../contracts/facts.ts';
import { says } from '../../lexicon/match.ts';
import { shorten } from '../../text/text.ts';
import { pathOf } from '../../values/urls.ts';
import { isSignInPath } from '../reading/sign-in.ts';
import { isTyped } from '../requests/entries.ts';
import { textOf } from '../requests/exchange.ts';
import { occursIn } from '../requests/matching.ts';
import { isMessage, lastLegOf, type Request } from '../requests/request.ts';
import type { Recording } from '../settle/recording.ts';
import { reasonIn, refusalIn } from './answers.ts';
import type { Showing } from './claims.ts';
import type { Submission } from './submission.ts';

type Refusal = FactOf<'refusal'>;

const MAX_WORDS_CHARS = 300;

export interface Scene {
  submission: Submission;
  recording: Recording;
  /** The name of the control that was used. */
  control: string;
  /** False if the guardrails do not allow the write's address, whose answer must then not be quoted. */
  mayQuote: boolean;
  /** Either is missing if the page could not be read. */
  before: Showing | undefined;
  now: Showing | undefined;
}

/** A refusal that is certain, so that no second look is needed. */
export function plainRefusal(scene: Scene): Refusal | undefined {
  const { submission, now } = scene;
  const typed = submission.entries.filter(isTyped).map(({ value }) => value);
  for (const write of submission.writes) {
    const { status = 0, response, mimeType = '' } = write.exchange;
    const body = textOf(response.body) ?? '';
    if (status >= 400 && status < 500) return refusal(scene, reasonIn(body) || wordsOf(newComplaints(scene)));
    const words =
      status >= 500 || isMessage(write) || (/html/.test(mimeType) && /^\s*</.test(body))
        ? undefined
        : refusalIn(body, typed);
    if (words !== undefined) return refusal(scene, words);
  }
  if (scene.recording.writes().some((write) => ledToSignIn(write, scene))) return { kind: 'refusal', signIn: true };
  if (!now?.hasFields || !submission.writes.some(isAnsweredWithPage)) return undefined;

  // The server sent the form back. An old complaint counts too, if the fields still hold the typed values.
  const keptValues = submission.changed.some(({ field, value }) => now.held(field).includes(value));
  const complaints = newComplaints(scene, keptValues || now.hasInvalidField);
  const isPlain = complaints.some(({ loose }) => !loose || keptValues) || now.hasInvalidField;
  return isPlain && !newSuccess(scene) ? refusal(scene, wordsOf(complaints)) : undefined;
}

/**
 * A probable refusal. Finding the record overrules it, since a complaint or a socket's error may be about something
 * else.
 */
export function likelyRefusal(scene: Scene): Refusal | undefined {
  const { submission, recording, now } = scene;
  if (recording.purpose === 'edit' || newSuccess(scene)) return undefined;
  const typed = submission.entries.filter(isTyped);
  const values = typed.map(({ value }) => value);
  const answers = submission.writes.filter(isMessage).map(({ exchange }) => textOf(exchange.response.body) ?? '');
  const [said] = answers.flatMap((answer) => refusalIn(answer, values) ?? []);
  if (said !== undefined) return refusal(scene, said);
  // After any other press, a complaint may be the very result that was asked for, as after "Run tests".
  if (submission.entries.length === 0 && recording.purpose !== 'save') return undefined;

  const isAboutEntry = ({ text }: PageMessage) =>
    typed.some(({ field, value }) => occursIn(text, value) || now?.held(field).includes(value));
  const complaints = newComplaints(scene).filter((each) => !each.loose || isAboutEntry(each));
  return complaints.length > 0 ? refusal(scene, wordsOf(complaints)) : undefined;
}

/** The page's own word on the write. A claim of success comes first, since that is what misleads. */
export function pageSaid(scene: Scene): FactOf<'proof'>['pageSaid'] {
  const success = newSuccess(scene);
  const text = quotable(scene, success?.text ?? wordsOf(newComplaints(scene).filter(({ loose }) => !loose)));
  return text ? { text, tone: success ? 'success' : 'complaint' } : undefined;
}

function refusal(scene: Scene, said: string): Refusal {
  const words = quotable(scene, said);
  return { kind: 'refusal', ...(words && { words }) };
}

function quotable({ submission, mayQuote }: Scene, words: string): string {
  const secrets = submission.entries.filter(({ kind, secret, value }) => (kind === 'secret' || secret) && value);
  const masked = secrets.reduce((text, { value }) => text.replaceAll(value, '••••••'), words);
  return mayQuote ? shorten(masked, MAX_WORDS_CHARS) : '';
}

const isAnsweredWithPage = ({ exchange }: Request) => exchange.type === 'document' && exchange.status === 200;

const isNew = ({ before }: Scene, { text }: PageMessage) => !before?.messages.some((old) => old.text === text);

function newComplaints(scene: Scene, orRepeated = false): PageMessage[] {
  const all = scene.now?.messages.filter(({ tone }) => tone === 'complaint') ?? [];
  const news = all.filter((each) => isNew(scene, each));
  const complaints = news.length === 0 && orRepeated ? all.filter(({ loose }) => !loose) : news;
  return complaints.some(({ loose }) => !loose) ? complaints.filter(({ loose }) => !loose) : complaints;
}

function newSuccess(scene: Scene): PageMessage | undefined {
  const isInNewDocument = scene.recording.tab.navigation.documents !== scene.recording.documents;
  return scene.now?.messages.find((each) => each.tone === 'success' && (isInNewDocument || isNew(scene, each)));
}

const wordsOf = (complaints: PageMessage[]) => [...new Set(complaints.map(({ text }) => text))].slice(0, 3).join(' ');

/**
 * Whether the write was redirected to a sign-in page. That is normal after signing out, signing up or a new password.
 */
function ledToSignIn(write: Request, { submission, recording, control, before, now }: Scene): boolean {
  const end = lastLegOf(write).exchange;
  if (!write.next || end.url === recording.url || before?.asksForPassword) return false;
  if (submission.entries.some(({ kind }) => kind === 'secret')) return false;
  if (
    [control, pathOf(write.exchange.url)].some(
      (name) =>
        says(name, 'signOut') ||
        says(name, 'signIn') ||
        /\bsessions?\b/i.test(name) ||
        (says(name, 'account') && !end.url.includes('?')),
    )
  )
    return false;
  const hasPassword =
    end.type === 'document' ? now?.asksForPassword : /type=["']?password/.test(textOf(end.response.body) ?? '');
  const leadsBack = /[?&](next|return\w*|redirect\w*|back\w*|continue|destination)=/i.test(end.url);
  return (
    isSignInPath(pathOf(end.url)) ||
    (hasPassword === true && (leadsBack || end.type !== 'document' || now?.columns.length === 0))
  );
}
