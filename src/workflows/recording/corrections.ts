// A person mistypes, is told so, and tries again. A workflow does only what they meant.
import { inputOf } from '../../driver/demonstration/interaction.ts';
import { type Act, isOnSame } from './act.ts';

export function withoutCorrections(acts: Act[]): Act[] {
  const meant = acts.filter((act, at) => !wasTriedAgain(act, acts.slice(at + 1)));
  return withLastValues(meant).filter(({ action }, at, all) => {
    // An address at which nothing was done leads nowhere.
    const next = all[at + 1];
    return action.do !== 'open' || (next !== undefined && next.action.do !== 'open');
  });
}

const setsField = (act: Act) => act.control !== undefined;

/** It is a submit that stored nothing, and the same form was submitted again after some changes. */
function wasTriedAgain(act: Act, later: Act[]): boolean {
  const again = later.find((each) => !setsField(each));
  if (setsField(act) || !again) return false;
  const [first, second] = [act, again].map((each) => inputOf(each)?.facts);
  if (!first || first.name !== second?.name || first.role !== second.role) return false;
  const corrects = later.indexOf(again) > 0 && again.effect === 'write';
  // A wrong password is seldom refused in words that can be recognised.
  if (act.wasRefused || (act.signsIn && again.signsIn)) return true;
  const isSameForm =
    first.form?.action === second.form?.action && first.form?.labels.length === second.form?.labels.length;
  // A quick person corrects the form before the proof has read its complaint. Their next input saw it in any case.
  const complains = inputOf(later[0] as Act)?.before.display.messages.some(({ tone }) => tone === 'complaint');
  return (
    first.submits && corrects && isSameForm && act.after === act.url && (act.effect === 'page' || complains === true)
  );
}

/** A field that is set again before anything else is done keeps its first place, where it may reveal others. */
function withLastValues(acts: Act[]): Act[] {
  const kept: Act[] = [];
  for (const act of acts) {
    const start = kept.findLastIndex((each) => !setsField(each)) + 1;
    const at = setsField(act) ? kept.findIndex((each, index) => index >= start && isOnSame(each, act)) : -1;
    const earlier = kept[at];
    if (earlier) kept[at] = { ...act, url: earlier.url, after: earlier.after };
    else kept.push(act);
  }
  return kept;
}
