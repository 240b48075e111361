import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../contracts/text.ts';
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
      async perform(step) {
        const { tab } = step.page;
        const open = tab.dialog;
        if (!open)
          throw new SurefootError('refused', 'no dialog is open', {
            next: advise`For a dialog that is part of the page, click its button; ${command('snapshot')} shows it.`,
          });
        if (open.type !== 'beforeunload') step.page.tabs.fence.check(tab.navigation.url);
        if (text !== undefined && open.type !== 'prompt') {
          throw new SurefootError('refused', `a ${open.type} dialog takes no text`, {
            next: advise`Run ${command('dialog accept')} alone.`,
          });
        }
        step.summary = `${answer}ed the ${open.type} dialog${open.message ? ` ${quote(open.message, 80)}` : ''}`;
        if (accept && open.type !== 'beforeunload') step.dialog = open.message;
        await step.open(true);
        tab.dialog = undefined;

        if (open.type === 'beforeunload' && accept)
          tab.navigation.expect(tab.navigation.destination ?? 'the next page', 1000);
        else if (open.type === 'beforeunload') tab.navigation.stay();
        await step.page.send('Page.handleJavaScriptDialog', { accept, promptText: text ?? open.defaultPrompt });
      },
    };
  },
};
