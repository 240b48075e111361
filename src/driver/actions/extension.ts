import type { Extension } from '../../contracts/ports.ts';
import { quote } from '../../text/text.ts';
import type { Plan } from '../pipeline/plan.ts';

/** How long a popup is waited for. Nothing tells us that an extension has none. */
const POPUP_MS = 2000;

/** Presses an extension's toolbar button on the current tab. Its popup, if it has one, becomes the current tab. */
export function toolbarAction({ id, name }: Extension): Plan {
  return {
    looks: true,
    async resolve(actor) {
      const { tabs, deadline, tab } = actor.page;
      const known = new Set((await tabs.list(deadline)).map((each) => each.id));
      const isPopup = (each: { id: number; url: string }) =>
        !known.has(each.id) && each.url.startsWith(`chrome-extension://${id}/`);
      return {
        summary: `triggered the action of the extension ${quote(name, 80)}`,
        async send() {
          await actor.passGate();
          await tabs.inTime(tabs.browser.extensions.trigger(id, tab.id), deadline);
          const patience = deadline.reserving(1000).within(POPUP_MS);
          const popup = await patience.poll(async () => (await tabs.list(deadline)).find(isPopup));
          if (!popup) return void actor.notes.add('it opened no popup');
          await tabs.follow(popup, deadline);
          return { facts: [{ kind: 'tab-current', tab: popup.id, extensionPopup: true }] };
        },
      };
    },
  };
}
