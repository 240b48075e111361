// The parts of a text that time alone changes: "5 minutes ago", "04:59 left".
import { EDGE, fold, patternFor, sourceOf } from './match.ts';

const CLOCK = '\\d+(?: ?: ?\\d\\d){1,2}';
const DURATION = '(?:\\d+ ?(?:h|hours?|m|mins?|minutes?|s|secs?|seconds?)\\b ?)+';
const TIME = `(?<![\\d.,])(?:${CLOCK}|${DURATION})`;
/** A word or two may stand between a countdown's phrase and its time. */
const NEAR = '\\D{0,12}';

function tickingSource(): string {
  const [relative, countdown] = [sourceOf('relativeTime'), sourceOf('countdown')].map((each) => EDGE + each + EDGE);
  return `${countdown}${NEAR}${TIME}|${TIME}${NEAR}${countdown}|${relative}`;
}

/** Each of these adjacent texts, less its part of any phrase that ticks. Markup may split a phrase over several. */
export function withoutTicking(texts: string[]): string[] {
  const folded = texts.map(fold);
  const whole = folded.join(' ');
  const blanked = whole.replace(patternFor('ticking', tickingSource), (phrase) => ' '.repeat(phrase.length));
  let from = 0;
  return folded.map((text, at) => {
    const rest = blanked.slice(from, from + text.length);
    from += text.length + 1;
    return rest === text ? (texts[at] as string) : rest.replace(/ +/g, ' ').trim();
  });
}
