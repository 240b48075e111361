// The action that calls one of a page's own tools.
import { advise, command, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Target } from '../../contracts/target.ts';
import { nearest } from '../../text/nearest.ts';
import { capped, quote } from '../../text/text.ts';
import type { Actor } from '../pipeline/actor.ts';
import type { Plan, ResolvedAction } from '../pipeline/plan.ts';
import { NotYet } from '../tab/page.ts';
import { Invocation } from './invocation.ts';
import { type Offer, offersOf } from './offers.ts';
import { argumentsOf, toolUseOf } from './tool-use.ts';

interface ToolCall {
  name: string;
  input: object;
  /** The iframe whose tool is meant. */
  frame: Target | undefined;
  /** Throws if the input does not fit the tool. */
  check(offer: Offer): void;
}

const MAX_NAMES_LISTED = 20;

export function toolCall(call: ToolCall): Plan {
  return {
    async resolve(actor) {
      const offer = await findOffer(actor, call);
      const given = argumentsOf(call.input, offer.form?.passwords);
      const urls = [actor.page.tab.navigation.url, offer.url];
      for (const { secret, value } of given)
        if (secret) actor.hooks.onTyping?.({ secret, text: value, isPart: false, urls });
      call.check(offer);
      const start = async () => {
        await actor.passGate();
        return new Invocation(actor.page.tab, offer, call.input);
      };
      const tool = await toolUseOf(offer, call.input, given);
      return { tool, ...(offer.form?.submits === false ? filling : calling)(actor, offer, start) };
    },
  };
}

type Start = () => Promise<Invocation>;

function calling(actor: Actor, { name }: Offer, start: Start): ResolvedAction {
  let invocation: Invocation | undefined;
  return {
    summary: `called the tool ${quote(name, 80)}`,
    use: 'press',
    async send() {
      invocation = await start();
      await invocation.wait(actor.page).finally(() => actor.page.hasDialog && invocation?.reportLater());
    },
    progress: {
      async afterwards(page) {
        // If its write was held, this is the command that confirms the ticket, and the tool has only now gone on.
        if (page !== actor.page) await invocation?.wait(page);
        if (!invocation || invocation.wasWithheld) return [];
        if (!invocation.hasAnswered) invocation.reportLater();
        return invocation.facts;
      },
    },
  };
}

/** A form without `toolautosubmit` is only filled in, and answers once it is submitted. */
function filling(actor: Actor, { name, frame, form }: Offer, start: Start): ResolvedAction {
  let invocation: Invocation | undefined;
  return {
    summary: `had the tool ${quote(name, 80)} fill in its form`,
    use: 'edit',
    async send() {
      invocation = await start();
      await invocation.arrive(actor.page);
    },
    progress: {
      async afterwards(page) {
        if (!invocation || invocation.hasAnswered) return invocation?.facts ?? [];
        invocation.reportLater();
        const button = form && (await page.engineOf(frame).describe(form.node));
        if (button) actor.notes.add(`it is not submitted: that takes a press on ${page.format(frame, button)}`);
        return [];
      },
    },
  };
}

/** A frame cannot take the place of one of the page's own tools by using its name. */
async function findOffer(actor: Actor, { name, frame }: ToolCall): Promise<Offer> {
  const iframe = frame && (await actor.locate(frame));
  const offers = (await offersOf(actor.page)).filter(
    ({ frame: { owner } }) => !iframe || (owner?.frame.world === iframe.frame.world && owner.node === iframe.node),
  );
  const named = offers.filter((offer) => offer.name === name);
  const [first] = named;
  if (first && (named.length === 1 || !first.frame.owner)) return first;
  if (first) {
    throw new SurefootError('refused', `${named.length} frames offer a tool ${quote(name, 80)}`, {
      next: advise`Name the iframe with ${flag('frame')}. ${command('webmcp list')} shows its ref.`,
    });
  }
  const [guess] = nearest(name, offers, (offer) => offer.name, 1);
  const names = offers.map((offer) => quote(offer.name, 80));
  const hint = guess ? `; did you mean ${quote(guess.name, 80)}?` : '';
  throw new NotYet(`the ${iframe ? 'frame' : 'page'} offers no tool ${quote(name, 80)}${hint}`, {
    cause: 'no-match',
    details: names.length > 0 ? [`it offers ${capped(names, MAX_NAMES_LISTED).join(', ')}`] : [],
    next: advise`Run ${command('webmcp list')} for its tools.`,
  });
}
