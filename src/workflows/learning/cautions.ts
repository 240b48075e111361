// What may be wrong with a workflow that has just been made, as data, and as the command line words it.
import { advise, command, inShell } from '../../contracts/advice.ts';
import type { SecretKind } from '../../contracts/secrets.ts';
import { quote } from '../../text/text.ts';

/** What may be wrong with one step. */
export type StepCaution =
  | { kind: 'target-as-given'; target: string }
  | { kind: 'target-ambiguous' }
  | { kind: 'record-unchosen' }
  | { kind: 'password'; secret: string; origin?: string }
  | { kind: 'secret-parameter'; secret: SecretKind; parameter: string }
  | { kind: 'secret-in-text' }
  | { kind: 'unreached'; url: string }
  | { kind: 'upload'; file: string }
  | { kind: 'refused' }
  | { kind: 'unproven' }
  | { kind: 'proven-by-message' };

export type Caution =
  | (StepCaution & { step: number })
  | { kind: 'step-flawed'; step: number; flaw: string }
  | { kind: 'action-failed'; action: string; subject?: string | undefined }
  | { kind: 'action-unnamed'; action: string }
  | { kind: 'drag'; from: string }
  | { kind: 'file-unseen'; from: string }
  | { kind: 'too-long'; kept: number; of: number }
  | { kind: 'sample-shared'; parameter: string; fields: string[] }
  | { kind: 'sample-short'; parameter: string }
  | { kind: 'sample-small'; parameter: string };

export const storePassword = (secret = 'password', origin = 'ORIGIN') =>
  advise`Store it with ${command(`secret set ${secret} ${origin}`)}`;

const SECRET_DEEDS: Record<SecretKind, string> = {
  password: 'gave a password',
  card: "gave a card's number",
  cvc: "gave a card's security code",
  code: 'typed a one-time code',
  token: 'has a token in its address',
};

export function warningOf(caution: Caution): string {
  switch (caution.kind) {
    case 'step-flawed':
      return `what came as step ${caution.step} is left out, since it ${caution.flaw}`;
    case 'action-failed': {
      const subject = caution.subject ? ` on ${quote(caution.subject, 60)}` : '';
      return `the ${caution.action}${subject} is left out, since it did not go through. If it is needed, do the row again`;
    }
    case 'action-unnamed':
      return `a ${caution.action} is left out, since its element has no name by which to find it again`;
    case 'drag':
      return `a drag from ${quote(caution.from, 60)} is left out. If it is needed, add a "drag" step to the file`;
    case 'file-unseen':
      return `no file was seen to come from ${quote(caution.from, 60)}. If one did, add an "upload" step to the file`;
    case 'too-long':
      return `only the first ${caution.kept} of ${caution.of} steps are saved`;
    case 'sample-shared': {
      const fields = caution.fields.map((field) => quote(field, 60)).join(' and ');
      return `${caution.parameter} goes into each of ${fields}, since the sample was in each. If a row's may differ, do it again with values that differ`;
    }
    case 'sample-short':
      return `the sample of ${caution.parameter} is too short to be found inside a text, and may stand elsewhere by chance. Check the steps`;
    case 'sample-small':
      return `the sample of ${caution.parameter} is below 1,000, so how the site groups thousands is a guess`;
    default:
      return `step ${caution.step} ${predicateOf(caution)}`;
  }
}

function predicateOf(caution: StepCaution): string {
  switch (caution.kind) {
    case 'target-as-given':
      return `keeps the target ${quote(caution.target, 80)} as you gave it: no words tell its element from the others`;
    case 'target-ambiguous':
      return 'has a target that is one of several alike. Narrow it in the file';
    case 'record-unchosen':
      return 'acts in a record that no parameter chooses, so a row may change the wrong one. Check its target';
    case 'password':
      return `filled a password, which is not saved. ${inShell(storePassword(caution.secret, caution.origin))}`;
    case 'secret-parameter':
      return `${SECRET_DEEDS[caution.secret]}, which is not saved. Each run takes a new one as ${caution.parameter}`;
    case 'secret-in-text':
      return "has a secret's value in a text, where it cannot be used";
    case 'unreached':
      return `began at ${caution.url}, to which no step led. Tab commands and scripts are not saved`;
    case 'upload':
      return `gave the file ${quote(caution.file, 60)}. Each run takes the path of one`;
    case 'refused':
      return 'was refused by the site. Record the task again, to the end';
    case 'unproven':
      return 'writes, and no expectation proves it, so no row can be verified. Add one for the saved record';
    case 'proven-by-message':
      return 'writes, and what is expected holds no parameter. A message proves little: expect the saved record';
  }
}
