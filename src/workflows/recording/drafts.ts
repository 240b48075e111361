// The workflows that a demonstration comes to: the task, and apart from it the sign-in that it began with.
import { advise, command, inShell } from '../../contracts/advice.ts';
import type { Interaction } from '../../driver/demonstration/interaction.ts';
import type { Secrets } from '../../guardrails/secrets.ts';
import { quote } from '../../text/text.ts';
import { originOf } from '../../values/urls.ts';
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
  warnings: string[];
}

/** Gives no task if nothing was done. A recording of a sign-in alone is the task. */
export function draftsOf(interactions: Interaction[], secrets: Secrets): { task?: Draft; signIn?: Draft } {
  const { acts: all, warnings } = actsOf(interactions);
  const isFindable = ({ subject }: Act) => !subject || sourceOf(subject) !== undefined;
  for (const { action } of all.filter((act) => !isFindable(act)))
    warnings.push(`a ${action.do} is left out, since its element has no name by which to find it again`);
  const acts = withoutCorrections(all.filter(isFindable));
  if (acts.length === 0) return {};

  const passwords = passwordNames(acts, secrets);
  const draftOf = (part: Act[], isSignIn: boolean) => draft(withOpening(part), passwords, secrets, isSignIn);
  const length = lengthOfSignIn(acts);
  const isOnlySignIn = length === acts.length;
  const task = draftOf(isOnlySignIn ? acts : acts.slice(length), isOnlySignIn);
  task.warnings.push(...warnings);
  return length > 0 && !isOnlySignIn ? { task, signIn: draftOf(acts.slice(0, length), true) } : { task };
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

function draft(all: Act[], passwords: ReturnType<typeof passwordNames>, secrets: Secrets, isSignIn: boolean): Draft {
  const acts = all.slice(0, MAX_STEPS);
  const recorded = recordedOf(acts, passwords, secrets);
  const asItWas = () => {
    const learned = learn(recorded, {});
    return { learned, parameters: parametersOf({}, learned), samples: {} };
  };
  const { learned, parameters, samples } = isSignIn ? asItWas() : withParameters(acts, recorded);
  const own = acts.flatMap((act, at) => aboutAct(act, passwords).map((warning) => `step ${at + 1} ${warning}`));
  // One step that cannot be stored must not cost the person the others.
  const flaws = learned.map(({ step }) => flawIn(step, Object.keys(parameters)));
  const steps = learned.flatMap(({ step }, at) => (flaws[at] ? [] : step));
  return {
    workflow: { sites: sitesIn(learned), parameters, steps },
    warnings: [
      ...flaws.flatMap((flaw, at) => (flaw ? `what came as step ${at + 1} is left out, since it ${flaw}` : [])),
      ...own,
      ...aboutSteps(
        learned,
        learned.map((each) => each.recorded),
      ),
      ...(isSignIn ? [] : aboutProof(learned, samples)),
      ...(all.length > MAX_STEPS ? [`only the first ${MAX_STEPS} of ${all.length} steps are saved`] : []),
    ],
  };
}

function aboutAct({ action, control, deed, wasRefused }: Act, passwords: ReturnType<typeof passwordNames>): string[] {
  const [text = ''] = action.value ?? [];
  const password = control?.meaning.secret ? passwords.get(text) : undefined;
  if (password && !password.isStored && deed.kind === 'input') {
    const store = advise`Store it with ${command(`secret set ${password.name} ${originOf(deed.input.url)}`)}`;
    return [`filled a password, which is not saved. ${inShell(store)}`];
  }
  if (action.do === 'upload') return [`gave the file ${quote(text, 60)}. Each run takes the path of one`];
  return wasRefused ? ['was refused by the site. Record the task again, to the end'] : [];
}
