// What a replay of an input should expect, going by what has changed. The more of the record it names, the better.
import { parseDate } from '../../values/dates.ts';
import { text as textShows } from '../expectations/text.ts';
import type { Claims, Showing } from '../proof/claims.ts';
import type { Recording } from '../settle/recording.ts';
import type { Page } from '../tab/page.ts';
import type { Proposal } from './interaction.ts';

const MAX_VALUES = 3;
/** A list may cut a longer text short. */
const MAX_VALUE_CHARS = 60;
const MIN_PHRASE_CHARS = 5;
const MAX_CHANGES = 20;

interface Scene {
  page: Page;
  recording: Recording;
  claims: Claims;
  /** Every text that has been entered so far. */
  sought: string[];
}

export async function propose({ page, recording, claims, sought }: Scene): Promise<Proposal> {
  const values = sought.filter(isShownAsTyped);
  const { before } = claims;
  const now = await claims.ask(page, { more: values });
  if (!now || !before) return {};
  const showing = async (texts: string[]) => {
    const readings = await Promise.all(texts.map((text) => textShows.create(text).read(page)));
    return texts.filter((_, at) => readings[at]?.holds).slice(0, MAX_VALUES);
  };

  const added = await showing(values.filter((value) => now.of(value).content > before.of(value).content));
  if (added.length > 0) return { text: added };
  const isQuoted = (value: string) => now.of(value).messages > now.of(value).complaints + before.of(value).messages;
  const quoted = await showing(values.filter(isQuoted));
  if (quoted.length > 0) return { text: quoted };

  const { url } = page.tab.navigation;
  const gone = values.filter((value) => before.of(value).inRow && now.of(value).content + now.of(value).messages === 0);
  if (gone.length > 0 && url === recording.url) return { noText: gone.slice(0, 1) };
  const said = await showing(newMessages(before, now).flatMap(steadyPhraseOf));
  if (said.length > 0) return { text: said.slice(0, 1) };
  if (patternOf(url) !== patternOf(recording.url) && patternOf(url) !== '/') return { url: patternOf(url) };
  // Without a write, any text would verify a row whose save did nothing.
  if (!recording.hasWritten) return {};
  const appeared = await showing((await newTexts(page, recording)).flatMap(steadyPhraseOf));
  return appeared.length > 0 ? { text: appeared.slice(0, 1) } : {};
}

/** A site writes a number or a date in its own way, which may differ from one row's to the next. */
const isShownAsTyped = (value: string) =>
  value.length <= MAX_VALUE_CHARS && !value.includes('\n') && /\p{L}/u.test(value) && !parseDate(value);

function newMessages(before: Showing, now: Showing): string[] {
  const isNew = (text: string) => !before.messages.some((old) => old.text === text);
  return now.messages.filter(({ tone, text }) => tone !== 'complaint' && isNew(text)).map(({ text }) => text);
}

async function newTexts(page: Page, recording: Recording): Promise<string[]> {
  const diffs = await page.ask(await page.look(), ({ engine }) => engine.diff(MAX_CHANGES));
  const changes = recording.hasLeft(page) ? [] : diffs.flatMap(([, diff]) => diff?.changes ?? []);
  const isText = (role: string) => /^(text|heading|paragraph|status)$/.test(role);
  return changes.flatMap(({ kind, line }) => (/^(added|changed)$/.test(kind) && isText(line.role) ? line.name : []));
}

/** The longest part that has no number and nothing in quotes, which would differ for another record. */
function steadyPhraseOf(message: string): string[] {
  const parts = message.split(/\S*\d\S*|["“„«][^"“”»]*["“”»]|…/).map((part) => part.replace(/^\P{L}+|\P{L}+$/gu, ''));
  const [longest = ''] = parts.sort((a, b) => b.length - a.length);
  return longest.length >= MIN_PHRASE_CHARS ? [longest] : [];
}

/** An address's path, and the route in its hash, with a star for each id. */
function patternOf(url: string): string {
  if (!URL.canParse(url)) return '/';
  const { pathname, hash } = new URL(url);
  const route = /^#!?\//.test(hash) ? `*${hash.replace(/\?.*/, '')}` : '';
  return (pathname + route).replace(/[^/*#]*\d[^/*]*/g, '*');
}
