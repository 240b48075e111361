// The workflows that a demonstration comes to: the task, and apart from it the sign-in that it began with.
import type { Interaction } from '../../driver/demonstration/interaction.ts';
import type { Secrets } from '../../guardrails/secrets.ts';
import { originOf } from '../../values/urls.ts';
import type { Caution, StepCaution } from '../learning/cautions.ts';
import { learn, parametersOf, sitesIn } from '../learning/learn.ts';
import { aboutProof, aboutSteps } from '../learning/warnings.ts';
import { flawIn } from '../step.ts';
import { MAX_STEPS, type Workflow } from '../workflow.ts';
import type { Act } from './act.ts';
import { actsOf } from './acts.ts';
import { withoutCorrections } from './corrections.ts';
import { withParameters } from './parameters.ts';
import { passwordNames, recordedOf, sourceOf } from './recorded.ts';

export interface Draft {
  workflow: Workflow;
  cautions: Caution[];
}

/** A password that was typed and is not stored, under the name by which the steps know it. */
export interface TypedPassword {
  secret: string;
  origin: string;
  value: string;
}

interface Drafts {
  task?: Draft;
  signIn?: Draft;
  unstored: TypedPassword[];
}

type Passwords = ReturnType<typeof passwordNames>;

/** Gives no task if nothing was done. A recording of a sign-in alone is the task. */
export function draftsOf(interactions: Interaction[], secrets: Secrets): Drafts {
  const { acts: all, cautions } = actsOf(interactions);
  const isFindable = ({ subject }: Act) => !subject || sourceOf(subject) !== undefined;
  for (const { action } of all.filter((act) => !isFindable(act)))
    cautions.push({ kind: 'action-unnamed', action: action.do });
  const acts = withoutCorrections(all.filter(isFindable));
  if (acts.length === 0) return { unstored: [] };

  const passwords = passwordNames(acts, secrets);
  const draftOf = (part: Act[], isSignIn: boolean) => draft(withOpening(part), passwords, secrets, isSignIn);
  const length = lengthOfSignIn(acts);
  const isOnlySignIn = length === acts.length;
  const task = draftOf(isOnlySignIn ? acts : acts.slice(length), isOnlySignIn);
  task.cautions.push(...cautions);
  const unstored = acts.flatMap((act) => unstoredIn(act, passwords) ?? []);
  return { task, unstored, ...(length > 0 && !isOnlySignIn && { signIn: draftOf(acts.slice(0, length), true) }) };
}

/** How many of the first acts sign in. Every row would do them again, on a site that no longer asks. */
function lengthOfSignIn(acts: Act[]): number {
  const at = acts.findIndex(({ signsIn }) => signsIn);
  if (at < 0 || acts.slice(0, at).some(({ write }) => write?.proof === 'stored')) return 0;
  const [code, submit] = acts.slice(at + 1);
  if (!code?.control?.meaning.oneTime) return at + 1;
  return at + (code.effect !== 'write' && submit?.effect === 'write' ? 3 : 2);
}

function withOpening(acts: Act[]): Act[] {
  const [{ action, url, tab }] = acts as [Act];
  if (action.do === 'open') return acts;
  const deed = { kind: 'open', address: url } as const;
  return [{ deed, tab, url, after: url, effect: 'navigation', action: { do: 'open', value: [url] } }, ...acts];
}

function draft(all: Act[], passwords: Passwords, secrets: Secrets, isSignIn: boolean): Draft {
  const acts = all.slice(0, MAX_STEPS);
  const recorded = recordedOf(acts, passwords, secrets);
  const asItWas = () => {
    const learned = learn(recorded, {});
    return { learned, parameters: parametersOf({}, learned), samples: {} };
  };
  const { learned, parameters, samples } = isSignIn ? asItWas() : withParameters(acts, recorded);
  const own = acts.flatMap((act, at) => aboutAct(act, passwords).map((caution) => ({ ...caution, step: at + 1 })));
  // One step that cannot be stored must not cost the person the others.
  const flaws = learned.map(({ step }) => flawIn(step, Object.keys(parameters)));
  const steps = learned.flatMap(({ step }, at) => (flaws[at] ? [] : step));
  return {
    workflow: { sites: sitesIn(learned), parameters, steps },
    cautions: [
      ...flaws.flatMap((flaw, at): Caution | [] => (flaw ? { kind: 'step-flawed', step: at + 1, flaw } : [])),
      ...own,
      ...aboutSteps(
        learned,
        learned.map((each) => each.recorded),
      ),
      ...(isSignIn ? [] : aboutProof(learned, samples)),
      ...(all.length > MAX_STEPS ? [{ kind: 'too-long', kept: MAX_STEPS, of: all.length } as const] : []),
    ],
  };
}

function unstoredIn({ action, control, deed }: Act, passwords: Passwords): TypedPassword | undefined {
  const [value = ''] = action.value ?? [];
  const password = control?.meaning.secret ? passwords.get(value) : undefined;
  if (!password || password.isStored || deed.kind !== 'input') return undefined;
  return { secret: password.name, origin: originOf(deed.input.url), value };
}

function aboutAct(act: Act, passwords: Passwords): StepCaution[] {
  const password = unstoredIn(act, passwords);
  if (password) return [{ kind: 'password', secret: password.secret, origin: password.origin }];
  if (act.action.do === 'upload') return [{ kind: 'upload', file: act.action.value?.[0] ?? '' }];
  return act.wasRefused ? [{ kind: 'refused' }] : [];
}
