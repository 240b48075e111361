// What the model is told of a task's terms. The gate and the files' port enforce them, whatever it makes of this.
import type { TaskTerms } from '../../agent/events.ts';

const RESTRAINTS = {
  'read-only': 'The user has switched on read-only. Nothing can be saved or sent, and you cannot change that.',
  'dry-run':
    'The user has switched on dry run, and you cannot change that. Do the task as usual: each write is shown and not sent, so the page may show an error. Do not try again. End by saying what would have been sent.',
};
const AGAIN =
  'The last message takes the place of the one before it. What was done for that one has not been undone: look before you save anything again.';

export function remarksOn({ restraint, attached = [], again }: TaskTerms): string[] {
  const names = attached.map((name) => JSON.stringify(name)).join(', ');
  return [
    restraint && RESTRAINTS[restraint],
    names && `The user has attached files, which you can upload by these names but cannot read: ${names}.`,
    again && AGAIN,
  ].filter((remark): remark is string => Boolean(remark));
}
