// An act as a session would have recorded it, had it been one of Surefoot's own actions.
import type { Subject } from '../../contracts/interactions.ts';
import { outcomeOf } from '../../contracts/verdicts.ts';
import type { Interaction } from '../../driver/demonstration/interaction.ts';
import type { Secrets } from '../../guardrails/secrets.ts';
import type { GivenAction, Recorded } from '../../tools/browser/action.ts';
import { Recorder } from '../../tools/recorder.ts';
import { originOf } from '../../values/urls.ts';
import { STAND_IN } from '../learning/learn.ts';
import { Samples } from '../learning/samples.ts';
import { wordingOf } from '../learning/wording.ts';
import type { Act } from './act.ts';

/** With a ref for a target, the learner has to find words for it. */
const ANY_REF = 'e1';

/** From here on, no reply shows what the person typed as a secret. */
export function noteSecrets({ settings, url }: Interaction, { seen }: Secrets): void {
  for (const { control, value, entered } of settings) {
    for (const text of [value.text, entered?.text ?? ''])
      seen.addTyped({ secret: control.secret, text, isPart: false, urls: [url] });
  }
}

/** The target to fall back on where the element's own words do not find it. Missing if there is none. */
export function sourceOf({ meaning, selector }: Subject): string | undefined {
  if (selector) return selector;
  if (wordingOf(meaning, new Samples({}), new Set())) return ANY_REF;
  const [start] = /^[^>"']{3,60}(?=\s)/.exec(meaning.name) ?? [];
  return start && `text=${start}`;
}

/** Gives each password the name of the stored secret that has its value, or else a name of its own. */
export function passwordNames(acts: Act[], secrets: Secrets): Map<string, { name: string; isStored: boolean }> {
  const names: ReturnType<typeof passwordNames> = new Map();
  const isTaken = (name: string) => name in secrets.origins || [...names.values()].some((each) => each.name === name);
  for (const { control, action } of acts) {
    const [password] = (control?.meaning.secret && action.value) || [];
    if (!password || names.has(password)) continue;
    const stored = STAND_IN.exec(secrets.redactStored(password))?.[1];
    let name = 'password';
    for (let count = 2; isTaken(name); count++) name = `password_${count}`;
    names.set(password, { name: stored ?? name, isStored: stored !== undefined });
  }
  return names;
}

export function recordedOf(acts: Act[], passwords: ReturnType<typeof passwordNames>, secrets: Secrets): Recorded[] {
  const recorder = new Recorder();
  return acts.map((act, at) => {
    const { action, subject, control, frame, deed, url, effect, write, proposal } = act;
    const next = acts[at + 1];
    const on = subject && sourceOf(subject);
    const [text = ''] = action.value ?? [];
    const secret = control?.meaning.secret ? passwords.get(text)?.name : undefined;
    const expects = effect === 'write' || !next;
    const given = { ...action, on, ...(secret && { value: undefined, secret }), ...(expects && { expect: proposal }) };
    const seen = {
      action: given as GivenAction,
      meanings: on && subject ? { [on]: { ...subject.meaning, frame } } : {},
      url,
      // The steps that were left out in between led nowhere.
      after: next && next.tab === act.tab ? next.url : act.after,
      origin: originOf(deed.kind === 'input' ? deed.input.url : url),
      write: act.wasRefused ? undefined : write,
    };
    const typing =
      control?.secret && !secret ? { secret: control.secret, text, isPart: false, urls: [url] } : undefined;
    return recorder.add(outcomeOf('changed', '', { effect }), seen, secrets, undefined, typing) as Recorded;
  });
}
