import type { Control, Subject } from '../../contracts/interactions.ts';
import type { Interaction } from '../../driver/demonstration/interaction.ts';
import type { GivenAction } from '../../tools/browser/action.ts';

/** One action that does what one or more interactions did. Its target has yet to be put into words. */
export interface Act extends Omit<Interaction, 'settings' | 'turned'> {
  action: Pick<GivenAction, 'do' | 'with'> & { value?: string[] };
  subject?: Subject | undefined;
  /** The control that it gives a value. */
  control?: Control | undefined;
  multiple?: boolean;
  /** The day of the month that was pressed in a calendar. */
  day?: number | undefined;
}

/** Whether two acts are on one element, even if the page was drawn or loaded anew between them. */
export function isOnSame(one: Act, other: Act): boolean {
  const [a, b] = [one, other].map(({ subject, control, frame }) => {
    const { role, name, alone, context } = subject?.meaning ?? {};
    if (control?.group?.name || control?.group?.legend) return JSON.stringify([frame, control.group]);
    return (
      subject && JSON.stringify([frame, role, name, !(alone && name) && (subject.selector ?? [subject.node, context])])
    );
  });
  return a !== undefined && a === b;
}
