// `config`, `secret` and `approvals`.
import { resolve } from 'node:path';
import { flagOf } from '../commands/options.ts';
import { DEFAULT_TIMEOUT_MS } from '../contracts/deadline.ts';
import { usageError } from '../contracts/errors.ts';
import { checkSecretName, checkSecretValue, secretOrigin, withoutKeys } from '../guardrails/credentials.ts';
import { generatorOf } from '../guardrails/one-time-codes.ts';
import { homeFolder } from '../hosts/node/home.ts';
import { CONFIG_KEYS, settingsIn } from '../hosts/node/settings.ts';
import { plural, quote } from '../text/text.ts';
import type { Result } from '../tools/tool.ts';
import { VERSION } from '../tools/versioned.ts';
import type { CommandContext, Handler } from './handler.ts';
import { has, withMember, withoutMember } from './json-edits.ts';
import { readStdin } from './stdin.ts';
import { hasPerson, prompt } from './terminal.ts';

const settingsOf = ({ callerProcess }: CommandContext) => settingsIn(homeFolder(callerProcess.env));
const say = (lines: string[], data: Result['data'] = {}): Result => ({ exit: 0, lines, data });

/** Never from the command line, which a shell keeps in its history and shows to other users. */
export async function readHidden(what: string, { options }: CommandContext): Promise<string> {
  if (hasPerson()) return (await prompt(`${what}: `, { hidden: true })) ?? '';
  return (await readStdin(Date.now() + (options.timeoutMs ?? DEFAULT_TIMEOUT_MS))).replace(/\r?\n$/, '');
}

function setKey(context: CommandContext, key: string, value: unknown): Result {
  const { config } = settingsOf(context);
  config.rewrite((text) =>
    withMember(has(text, ['version']) ? text : withMember(text, ['version'], VERSION), key.split('.'), value),
  );
  return say([`set ${key} in ${config.path}`], { path: config.path });
}

/** It takes a key that is no setting too, if the file has it. */
function unsetKey(context: CommandContext, key: string): Result {
  const { config } = settingsOf(context);
  const path = key.split('.');
  const edit = (text: string) => {
    if (!has(text, path)) checkKey(key);
    return withoutMember(text, path);
  };
  config.rewrite(edit, { mending: true });
  return say([`unset ${key} in ${config.path}`], { path: config.path });
}

function checkKey(key: string): void {
  if (!CONFIG_KEYS.includes(key.split('.')[0] as string))
    throw usageError(`${quote(key, 80)} is not a setting`, `The settings are ${CONFIG_KEYS.join(', ')}.`);
}

function settingOf(key: string, texts: string[]): unknown {
  const [text = ''] = texts;
  if (/^(\{|\[\s*["\]])/.test(text) && texts.length === 1) {
    try {
      return JSON.parse(text);
    } catch {
      throw usageError('the value is not JSON', 'In a shell, put it in single quotes.');
    }
  }
  if (key.endsWith('Sites')) return texts.flatMap((list) => list.split(',').map((site) => site.trim()));
  if (/(Folders|ByPost|\.args|\.commands)$/.test(key)) return texts;
  if (texts.length > 1) throw usageError(`${key} takes one value`, 'Quote text that has spaces.');
  if (key.endsWith('MB') && /^\d+$/.test(text)) return Number(text);
  return /^(strict|readOnly|coding\.\w+)$/.test(key) && /^(true|false)$/.test(text) ? text === 'true' : text.trim();
}

export const SETTINGS_HANDLERS = {
  async config(context) {
    const { config } = settingsOf(context);
    const body = JSON.stringify(config.read(), withoutKeys, 2);
    return { ...say([config.path], { path: config.path, config: JSON.parse(body) }), body };
  },

  async 'config set'(context) {
    const [key = '', ...values] = context.operands;
    checkKey(key);
    const texts = values.length > 0 ? values : [await readHidden(key, context)];
    if (texts.includes(''))
      throw usageError('the value is empty', `To remove the setting, run \`surefoot config unset ${key}\`.`);
    const paths =
      key === 'allowedFolders'
        ? texts.map((text) => (/^[~[]/.test(text) ? text : resolve(context.callerProcess.cwd, text)))
        : texts;
    return setKey(context, key, settingOf(key, paths));
  },

  'config unset': async (context) => unsetKey(context, context.operands[0] as string),

  async secret(context) {
    const stored = Object.entries(settingsOf(context).secrets.read().secrets);
    const secrets = stored.map(([name, { value, ...terms }]) => ({ name, anyField: false, ...terms }));
    const lines = secrets.map(({ name, origins, anyField, httpUser, totp }) => {
      const uses = [
        anyField && '(any field)',
        httpUser && `(HTTP user ${quote(httpUser)})`,
        totp && '(one-time codes)',
      ];
      return [name, ...origins, ...uses].filter(Boolean).join(' ');
    });
    return say(lines.length > 0 ? lines : ['no secret is stored'], { secrets });
  },

  async 'secret set'(context) {
    const [name = '', ...addresses] = context.operands;
    checkSecretName(name);
    const origins = addresses.map(secretOrigin);
    const { flags } = context;
    const [httpUser, totp] = [flagOf(flags, 'http-user'), flags.totp && true];
    if (totp && httpUser !== undefined) throw usageError('a secret is either a seed or a password', 'Store two.');
    if (httpUser !== undefined && !/^[^:]+$/.test(httpUser))
      throw usageError('--http-user takes the name alone', 'The password is asked for, or read from stdin.');
    const value = await readHidden(`The value of ${name}`, context);
    checkSecretValue(value);
    if (totp) generatorOf(value);
    const secret = { value, origins, anyField: flags['any-field'] && true, httpUser, totp };
    settingsOf(context).secrets.update(({ secrets }) => ({ secrets: { ...secrets, [name]: secret } }));
    return say([`stored ${name} for ${origins.join(', ')}`], { name, origins });
  },

  async 'secret remove'(context) {
    const [name = ''] = context.operands;
    settingsOf(context).secrets.update(({ secrets }) => {
      if (!Object.hasOwn(secrets, name))
        throw usageError(`there is no secret ${quote(name, 60)}`, '`surefoot secret` lists them.');
      return { secrets: Object.fromEntries(Object.entries(secrets).filter(([other]) => other !== name)) };
    });
    return say([`removed ${name}`], { name });
  },

  async approvals(context) {
    const { approvals } = settingsOf(context).approvals.read();
    const lines = approvals.map(
      ({ id, subject, origin, does, beside, time }) =>
        `${id} ${subject}${origin && ` on ${origin}`} may ${does}${beside ? ` beside ${quote(beside, 120)}` : ''}, since ${time.slice(0, 10)}`,
    );
    return say(lines.length > 0 ? lines : ['no approval is remembered'], { approvals });
  },

  async 'approvals revoke'(context) {
    const [id] = context.operands;
    if (id && context.flags.all) throw usageError('approvals revoke takes an ID or --all, not both', 'Leave one out.');
    let revoked = 0;
    settingsOf(context).approvals.update(({ approvals }) => {
      const kept = context.flags.all ? [] : approvals.filter((each) => each.id !== id);
      revoked = approvals.length - kept.length;
      if (revoked > 0 || context.flags.all) return { approvals: kept };
      throw usageError(
        id ? `there is no approval ${quote(id, 40)}` : 'approvals revoke needs an ID or --all',
        '`surefoot approvals` lists them.',
      );
    });
    return say([`revoked ${plural(revoked, 'approval')}`], { revoked });
  },
} satisfies Record<string, Handler>;
