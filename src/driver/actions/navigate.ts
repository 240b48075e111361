import { type Advice, advise, command, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { decoded, withoutUserInfo } from '../../secrecy/addresses.ts';
import { quote } from '../../text/text.ts';
import { showUrl } from '../../values/urls.ts';
import type { Actor } from '../pipeline/actor.ts';
import type { ActionResult } from '../pipeline/plan.ts';
import { goToEntry, historyEntry, navigate, reloadPage, unstick } from '../tab/controls.ts';
import type { ActionKind } from './kind.ts';

const SCHEMES = /^(https?|file|about|data|chrome-extension):$/;

/** `mailto:ada@example.com` has this shape too. */
const BARE_USER_INFO = /^(?!(?:mailto|sips?|xmpp|acct|data|about|javascript):)[^\s/:]+:[^\s/]*@/i;

const CAUSES: [RegExp, string, Advice][] = [
  [/NAME_NOT_RESOLVED|NAME_RESOLUTION/, 'there is no such host', 'Check the spelling, and the network.'],
  [/CONNECTION_REFUSED/, 'nothing is listening there', 'Check the port, and that the server is running.'],
  [/FILE_NOT_FOUND/, 'there is no such file', 'Check the path.'],
  [
    /ERR_CERT_/,
    'its certificate is not trusted',
    advise`For a development server, the user can run ${command('stop')}, and start again with ${flag('ignore-https-errors')}.`,
  ],
  [/CERT|SSL/, 'its encryption was refused', 'If the server speaks plain HTTP, use http://.'],
  [/BLOCKED_BY_CLIENT/, 'it, or a page that it leads to, is blocked', 'Only the user can allow a site.'],
  [/UNSAFE_PORT/, 'Chrome does not connect to that port', 'Serve it on another port.'],
];

/** Completes an address as a person types it: `example.com`, `localhost:3000`, `user:password@example.com`. */
export function toUrl(address: string): string {
  const [userInfo = ''] = BARE_USER_INFO.exec(address.trim()) ?? [];
  const text = address.trim().slice(userInfo.length);
  const isLocal = /^(localhost|[\w.-]+\.localhost|\d+\.\d+\.\d+\.\d+|\[[\da-f:]+\])(:\d+)?([/?#]|$)/i.test(text);
  const isBare = isLocal || /^[^\s/:.]+(\.[^\s/:.]+)+(:\d+)?([/?#]|$)|^[\w-]+:\d+([/?#]|$)/.test(text);
  const url = isBare
    ? `${isLocal || /^[\w-]+:\d/.test(text) ? 'http' : 'https'}://${userInfo}${text}`
    : userInfo + text;
  if (URL.canParse(url) && SCHEMES.test(new URL(url).protocol)) return new URL(url).href;
  throw new SurefootError('usage', `${quote(withoutUserInfo(text), 120)} is not an address that can be opened`, {
    next: 'Give one such as https://example.com, localhost:3000 or file:///path/page.html.',
  });
}

function ensureResponsive({ page, notes }: Actor): Promise<boolean> {
  return unstick(page, () => notes.add('stopped a script that kept the page busy'));
}

async function go(actor: Actor, url: string): Promise<ActionResult | undefined> {
  await actor.passGate();
  const { origin, username, password } = new URL(url);
  const decode = (part: string) => decoded(part.replaceAll('+', '%2B').replaceAll('&', '%26'));
  if (username || password) actor.hooks.signInAt?.(origin, { username: decode(username), password: decode(password) });
  // A document that has credentials in its own address cannot `fetch` a relative one.
  const error = await navigate(actor.page, withoutUserInfo(url));
  if (!error) return undefined;
  const [, cause = 'the browser could not load it', next = 'Check the address, and the network.'] =
    CAUSES.find(([code]) => code.test(error)) ?? [];
  return {
    summary: `could not open ${showUrl(url)}`,
    failure: new SurefootError('failed', `${cause} (${error})`, {
      cause: 'not-opened',
      about: { url: showUrl(url) },
      next,
    }),
  };
}

export const open: ActionKind = {
  name: 'open',
  help: 'Go to a URL and show the page',
  operands: ['URL'],
  switches: { newTab: 'in a new tab' },
  plan({ value, switches: { newTab } }) {
    const url = toUrl(value);
    let wantsTab = newTab;
    return {
      navigates: true,
      opens: url,
      async resolve(actor) {
        const { tabs, deadline } = actor.page;
        tabs.fence.check(url);
        if (wantsTab) await tabs.openNew(deadline);
        wantsTab = false;
        await tabs.forOpening(deadline);
        if (!(await ensureResponsive(actor))) await tabs.forOpening(deadline, true);
        return {
          summary: `asked for ${showUrl(url)}`,
          send: async () => (await go(actor, url)) ?? { summary: `opened ${showUrl(url)}` },
        };
      },
    };
  },
};

export const reload: ActionKind = {
  name: 'reload',
  help: 'Load the page again',
  operands: [],
  plan: () => ({
    navigates: true,
    async resolve(actor) {
      const { page } = actor;
      const { url, method } = page.tab.navigation;
      page.tabs.fence.check(url);
      if (method !== 'GET') {
        throw new SurefootError('refused', 'this page is the answer to a form, which reloading would send again', {
          next: advise`Use ${command('open URL')} to load an address without the form.`,
        });
      }
      const summary = 'reloaded the page';
      const send = async () => {
        await actor.passGate();
        reloadPage(page);
      };
      if (await ensureResponsive(actor)) return { summary, send };
      await page.tabs.forOpening(page.deadline, true);
      return { summary, send: () => go(actor, url) };
    },
  }),
};

function traversal(name: 'back' | 'forward', offset: number): ActionKind {
  return {
    name,
    help: `Go ${name} in the tab's history`,
    operands: [],
    plan: () => ({
      navigates: true,
      async resolve(actor) {
        const { page } = actor;
        const entry = await historyEntry(page, offset);
        if (!entry)
          throw new SurefootError('refused', `there is no page to go ${name} to`, {
            next: advise`Use ${command('open URL')}.`,
          });
        page.tabs.fence.check(entry.url);
        return {
          summary: `went ${name}`,
          async send() {
            await actor.passGate();
            await goToEntry(page, entry);
          },
        };
      },
    }),
  };
}

export const back = traversal('back', -1);
export const forward = traversal('forward', 1);
