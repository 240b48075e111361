// What a control is for, by its role and name. It tips the scales where a request could be a write or not.

import type { ElementFacts } from '../contracts/engine.ts';
import type { Line } from '../contracts/lines.ts';
import { says, saysOnly } from '../lexicon/match.ts';
import type { Purpose } from './network/writes.ts';

export function purposeOf(
  control: Pick<Line, 'role' | 'name'> | undefined,
  element: ElementFacts | undefined,
  edits: boolean,
): Purpose {
  const { role = '', name = '' } = control ?? {};
  if (role === 'searchbox' || (/^(textbox|combobox|button)$/.test(role) && saysOnly(name, 'search'))) return 'search';
  if ((edits || element?.submits) && saysOnly(element?.form?.purpose ?? '', 'search')) return 'search';
  if (edits) return 'edit';
  return says(element?.name ?? '', 'save') && element?.role !== 'textbox' ? 'save' : 'press';
}
