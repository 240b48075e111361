import type { Fact } from '../../contracts/facts.ts';
import { type Change, labelOf } from '../../contracts/lines.ts';
import { challengeIn } from './challenge.ts';

const FIELD = /^(textbox|searchbox|combobox|spinbutton|checkbox|radio)$/;

/** Facts derived from the lines that an action changed: new fields, invalid fields, a bot challenge. */
export function changeFacts(changes: Change[]): Fact[] {
  const count = changes.filter(({ kind, line }) => kind === 'added' && FIELD.test(line.role)).length;
  return [
    ...(count > 0 ? [{ kind: 'fields-shown', count } as const] : []),
    ...changes
      .filter(({ line }) => line.states.includes('invalid'))
      .map(({ line }): Fact => ({ kind: 'marked-invalid', field: labelOf(line) })),
    ...challengeAmong(changes),
  ];
}

export function challengeAmong(changes: Change[]): Fact[] {
  return challengeIn(changes.filter(({ kind }) => kind === 'added' || kind === 'changed').map(({ line }) => line));
}
