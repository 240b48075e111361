import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import { answerDialog } from '../tab/controls.ts';
import type { ActionKind } from './kind.ts';

export const dialog: ActionKind = {
  name: 'dialog',
  help: "Answer the browser's confirm, prompt or leave-page dialog",
  operands: ['accept|dismiss', '[TEXT]'],
  plan({ values: [answer, text] }) {
    const accept = answer === 'accept';
    if (!accept && (answer !== 'dismiss' || text !== undefined)) {
      throw new SurefootError('usage', 'a dialog is answered with `accept`, `accept TEXT` or `dismiss`');
    }
    return {
      resumes: accept,
      async resolve(actor) {
        const { page } = actor;
        const { tab } = page;
        const open = tab.dialog;
        if (!open)
          throw new SurefootError('refused', 'no dialog is open', {
            next: advise`For a dialog that is part of the page, click its button; ${command('snapshot')} shows it.`,
          });
        if (open.type !== 'beforeunload') page.tabs.fence.check(tab.navigation.url);
        if (text !== undefined && open.type !== 'prompt') {
          throw new SurefootError('refused', `a ${open.type} dialog takes no text`, {
            next: advise`Run ${command('dialog accept')} alone.`,
          });
        }
        return {
          summary: `${answer}ed the ${open.type} dialog${open.message ? ` ${quote(open.message, 80)}` : ''}`,
          dialog: accept && open.type !== 'beforeunload' ? open.message : undefined,
          clears: 'dialog',
          async send() {
            await actor.passGate();
            await answerDialog(page, accept, text);
          },
        };
      },
    };
  },
};
