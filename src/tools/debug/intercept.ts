import { z } from 'zod';
import { advise, command } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Rule, RuleEffect } from '../../driver/network/rules.ts';
import { UrlPattern } from '../../driver/network/url-pattern.ts';
import { REQUEST_TYPES } from '../../driver/requests/exchange.ts';
import type { Session } from '../../driver/session.ts';
import { checkAddress } from '../../driver/tab/fence.ts';
import { plural, quote } from '../../text/text.ts';
import { showUrl } from '../../values/urls.ts';
import { spell } from '../spell.ts';
import { defineTool, type Result, type ToolContext } from '../tool.ts';
import { describeEffect, mockOf, modificationOf, redirectOf } from './effects.ts';

/** Chrome cannot pause a WebSocket. */
const TYPES = REQUEST_TYPES.filter((type) => type !== 'websocket');
const CONFIRM_MS = 3000;
const MAX_ASKED_CHARS = 2000;

const scope = {
  url: z.string().min(1).max(2000).describe('a part of the URL, or a pattern with * and ?'),
  type: z
    .enum(['all', ...TYPES])
    .optional()
    .describe(`only this type: ${TYPES.join(', ')}`),
  method: z
    .string()
    .regex(/^[a-z-]{1,20}$/i, 'must be a word such as GET or POST')
    .optional()
    .describe('only this method'),
};
const headers = z.array(z.string().max(8000)).max(50).optional();

const list = z.strictObject({ do: z.literal('list') });
const block = z.strictObject({ do: z.literal('block'), ...scope });
const redirect = z.strictObject({ do: z.literal('redirect'), to: z.string().max(8000), ...scope });
const modify = z.strictObject({
  do: z.literal('modify'),
  ...scope,
  setHeader: headers.describe('a header to send, as "Name: value"'),
  removeHeader: headers.describe('a header to leave out'),
});
const mock = z.strictObject({
  do: z.literal('mock'),
  ...scope,
  status: z.int().min(200).max(599).optional().describe('the status (default: 200)'),
  body: z.string().optional().describe('the body'),
  file: z.string().min(1).optional().describe('a file that holds the body'),
  contentType: z.string().min(1).max(200).optional().describe('by default, guessed from the body or the file'),
  setHeader: headers.describe('a header to answer with, as "Name: value"'),
});
const remove = z.strictObject({
  do: z.literal('remove'),
  id: z.int().min(1).optional(),
  all: z.boolean().optional().describe('every rule'),
});

const url = 'PATTERN';
const setHeader = 'HEADER';

export const pageIntercept = defineTool({
  id: 'page_intercept',
  description:
    'Block, redirect, modify or mock requests in every tab, until the rule is removed. For testing how a page copes; not to get a real task done, since a mocked write saves nothing.',
  parameters: z.discriminatedUnion('do', [list, block, redirect, modify, mock, remove]),
  pack: 'debug',
  risk: 'dangerous',
  permissions: ['browser', 'files'],
  commands: [
    spell(list, 'intercept', 'List the rules about requests, with their hits'),
    spell(block, 'intercept block', 'Make matching requests fail', { url }),
    spell(redirect, 'intercept redirect URL', 'Send matching requests to another address', { url, to: 'URL' }),
    spell(modify, 'intercept modify', 'Change the headers of matching requests', {
      url,
      setHeader,
      removeHeader: 'NAME',
    }),
    spell(mock, 'intercept mock', 'Answer matching requests without the server', {
      url,
      setHeader,
      body: 'TEXT',
      file: 'PATH',
      contentType: 'TYPE',
    }),
    spell(remove, 'intercept remove [ID]', 'Remove a rule'),
  ],

  async execute(asked, context) {
    switch (asked.do) {
      case 'list': {
        const { all } = (await context.session()).rules;
        const lines = all.map((rule) => `${describeRule(rule)} (${plural(rule.hits, 'hit')})`);
        return { exit: 0, lines: lines.length > 0 ? lines : ['no rules'], data: { rules: all.map(dataOf) } };
      }
      case 'remove':
        return removeRules(asked, context);
      case 'block':
        return addRule(asked, { do: 'block' }, context);
      case 'redirect':
        return addRule(asked, redirectOf(asked.to), context);
      case 'modify':
        return addRule(asked, modificationOf(asked.setHeader, asked.removeHeader), context);
      case 'mock':
        return addRule(asked, await mockOf(asked, context.files), context);
    }
  },
});

async function addRule(
  { url, type, method }: z.infer<z.ZodObject<typeof scope>>,
  effect: RuleEffect,
  context: ToolContext,
): Promise<Result> {
  const session = await context.session();
  await session.watch(context.deadline);
  // Chrome does not pause a request again for its new address.
  if (effect.do === 'redirect') checkAddress(effect.to, context);
  const does = riskOfIntent(effect);
  await context.permit({
    action: `intercept ${effect.do}`,
    ...(does && { danger: { subject: `a rule for ${quote(url, 120)}`, does, details: bodyOf(effect) } }),
    // Either can put code of the caller's choice in the page.
    stake: effect.do === 'mock' ? 'script' : effect.do === 'redirect' ? 'bypass' : 'private',
  });
  const rule = session.rules.add({
    url: new UrlPattern(url),
    type: type === 'all' ? undefined : type,
    method: method?.toUpperCase(),
    effect,
  });
  return enforced(session, context, [`added ${describeRule(rule)}`], { rule: dataOf(rule) });
}

function riskOfIntent(effect: RuleEffect): string | undefined {
  if (effect.do === 'redirect') return `send the page's requests, with their data, to ${showUrl(effect.to)}`;
  if (effect.do === 'mock') return "answer in the server's place, with what may be a script";
  return effect.do === 'modify' ? `change the headers of the page's requests (${describeEffect(effect)})` : undefined;
}

function bodyOf(effect: RuleEffect): string[] {
  return effect.do === 'mock' ? [quote(new TextDecoder().decode(effect.body), MAX_ASKED_CHARS)] : [];
}

async function removeRules({ id, all }: z.infer<typeof remove>, context: ToolContext): Promise<Result> {
  const next = advise`Run ${command('intercept')} for the ids.`;
  if (Boolean(id) === Boolean(all))
    throw new SurefootError('usage', 'intercept remove needs either ID or --all', { next });
  const session = await context.session();
  const rules = session.rules.all.filter((rule) => all || rule.id === id);
  if (id && rules.length === 0) throw new SurefootError('refused', `there is no rule ${id}`, { next });
  await context.permit({ action: 'intercept remove' });
  session.rules.remove(rules);
  const lines = rules.map((rule) => `removed ${describeRule(rule)} (${plural(rule.hits, 'hit')})`);
  return enforced(session, context, lines.length > 0 ? lines : ['no rules'], { removed: rules.map(dataOf) });
}

async function enforced(
  session: Session,
  { deadline }: ToolContext,
  lines: string[],
  data: Result['data'],
): Promise<Result> {
  const confirmed = await deadline.within(CONFIRM_MS).allows(session.pauses.refresh());
  const doubt = confirmed ? [] : ['  note: a tab has not confirmed this yet, and will follow when it answers'];
  return { exit: 0, lines: [...lines, ...doubt], data: { ...data, confirmed } };
}

function describeRule({ id, url, type, method, effect }: Rule): string {
  return [`rule ${id}:`, effect.do, method, type, quote(url.source, 120), describeEffect(effect)]
    .filter(Boolean)
    .join(' ');
}

function dataOf({ id, url, type, method, effect, hits }: Rule) {
  return { id, do: effect.do, url: url.source, type, method, effect: describeEffect(effect), hits };
}
