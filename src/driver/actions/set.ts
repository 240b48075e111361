// The actions that give a control a value, and read it back.

import { hasCode, SurefootError } from '../../contracts/errors.ts';
import { shorten } from '../../contracts/text.ts';
import type { Step } from '../step.ts';
import { Field, quoteAll } from '../widgets/field.ts';
import { setValue } from '../widgets/index.ts';
import { setNativeSelect } from '../widgets/native-select.ts';
import { setChecked } from '../widgets/toggle.ts';
import type { ActionKind } from './kind.ts';
import { announceTyping, concealedFor } from './secret.ts';

export const fill: ActionKind = {
  name: 'fill',
  help: "Replace a field's value: text, a number, a date (as 2031-03-14), an editor's content, a grid cell",
  operands: ['TARGET', 'TEXT'],
  switches: { submit: 'then press Enter in the field' },
  takesSecret: true,
  plan: ({ on, value, secret, switches: { submit } }) => ({
    async perform(step) {
      const use = submit ? 'enter' : 'edit';
      let field = await Field.of(step, await step.subject(on, use), use);
      if (secret) field = await concealedFor(field, value, secret);
      step.summary = `filled ${field.name}${secret ? ` with the secret ${secret.name}` : ''}`;
      step.enters(field.traits.password || secret ? 'secret' : 'text', value);
      if (!secret) await announceTyping(field, value, 'replaces');
      await setValue(field, 'fill', [value]);
      if (!secret) noteGiven(field, value);
      if (submit) await submitIfFilled(step, field);
    },
  }),
};

/** If the page rejects the value, nobody is owed a record that shows it. */
function noteGiven({ step, traits }: Field, value: string): void {
  if (step.readBack && !traits.secret) step.readBack.value = shorten(value, 200);
}

/** Enter will most likely clear the field, so it is read back first, and that reading stands. */
async function submitIfFilled(step: Step, field: Field): Promise<void> {
  await step.settle();
  const { readBack } = step;
  const reading = await readBack
    ?.read(step.page)
    .catch((error) => (hasCode(error, 'lost') ? undefined : Promise.reject(error)));
  if (!readBack || !reading?.holds) {
    step.notes.add('Enter was not pressed');
    step.goals = [];
    return;
  }
  step.readBack = { expected: readBack.expected, value: readBack.value, read: async () => reading };
  step.wentOn = true;
  await field.focus();
  step.summary += ' and pressed Enter';
  await step.keyboard.press('Enter');
}

export const select: ActionKind = {
  name: 'select',
  help: 'Choose by label in any dropdown, list or radio group. Several values become the whole selection; "A > B" cascades',
  operands: ['TARGET', 'VALUE…'],
  unlisted: ['force', 'byIndex'],
  plan({ on, values, switches }) {
    if (values.length > 200) throw new SurefootError('usage', 'select takes at most 200 values');
    return {
      async perform(step) {
        const field = await Field.of(step, await step.subject(on, 'edit'), 'edit');
        step.summary = `selected ${quoteAll(values)} in ${field.name}`;
        step.choices = values;
        step.enters('choice', values.join(', '));
        const distinct = [...new Set(values)];
        await (switches.force || switches.byIndex
          ? setNativeSelect(field, distinct, switches)
          : setValue(field, 'select', distinct));
        if (distinct.length === 1) noteGiven(field, distinct[0] as string);
      },
    };
  },
};

function toggle(name: 'check' | 'uncheck'): ActionKind {
  return {
    name,
    help: name === 'check' ? 'Turn on a checkbox, switch or radio button' : 'Turn off a checkbox or switch',
    operands: ['TARGET'],
    unlisted: ['force'],
    plan: ({ on, switches: { force } }) => ({
      async perform(step) {
        const field = await Field.of(step, await step.subject(on, 'press'), 'press');
        step.summary = `${name}ed ${field.name}`;
        step.enters('toggle', `${name}ed`);
        await setChecked(field, name === 'check', force);
      },
    }),
  };
}

export const check = toggle('check');
export const uncheck = toggle('uncheck');
