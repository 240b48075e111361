import { DEFAULT_TIMEOUT_MS, parseDuration } from '../contracts/deadline.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { nearest } from '../contracts/nearest.ts';
import { quote } from '../contracts/text.ts';
import { SESSION_NAME } from '../hosts/node/home.ts';
import type { Flag, FlagValues } from '../tools/tool.ts';
import { COMMANDS, type Entry, GLOBAL_FLAGS, usageOf } from './commands.ts';

interface Options {
  session: string | undefined;
  cdp: string | undefined;
  timeoutMs: number;
  json: boolean;
  yes: boolean;
  headed: boolean;
}

export type Invocation =
  | { tool: string; input: unknown; options: Options }
  | { local: 'help' | 'version' | 'install'; topic?: string | undefined; options: Options };

const ALL_FLAGS = [...GLOBAL_FLAGS, ...COMMANDS.flatMap((command) => command.flags)];

const usage = (message: string, next: string) => new SurefootError('usage', message, { next });
const didYouMean = (word: string, names: string[], prefix = '') =>
  nearest(word, names, String, 1)
    .map((name) => `; did you mean ${prefix}${name}?`)
    .join('');

/** For an error that comes before the options are known. */
export function wantsJson(argv: string[]): boolean {
  return argv.includes('--json');
}

export function parse(argv: string[]): Invocation {
  const { words, flags } = split(argv);
  const [name, ...operands] = words;
  const options = optionsOf(flags);
  if (flags.version) return { local: 'version', options };
  if (name === undefined || name === 'help') return { local: 'help', topic: operands[0], options };
  if (flags.help) return { local: 'help', topic: name, options };

  const command = commandNamed(name);
  checkFit(command, operands, flags);
  if (command.tool !== undefined) return { tool: command.tool, input: command.parameters(operands, flags), options };
  if (name === 'install') return { local: 'install', options };
  return { tool: operands[0] as string, input: parseJson(operands[1] ?? '{}'), options };
}

export function commandNamed(name: string): Entry {
  const command = COMMANDS.find((each) => each.name === name);
  if (command) return command;
  throw usage(
    `there is no command ${quote(name, 40)}${didYouMean(
      name,
      COMMANDS.map((each) => each.name),
    )}`,
    'Run `surefoot --help` for the list.',
  );
}

/** Flags go anywhere. Only `--word` is one, so that `-5` and `- milk` are plain text; so is all that follows `--`. */
function split(argv: string[]): { words: string[]; flags: FlagValues } {
  const words: string[] = [];
  const flags: FlagValues = {};
  const rest = [...argv];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--') return { words: [...words, ...rest], flags };
    const [, name, attached] =
      /^--([a-z][\w-]*)(?:=(.*))?$/is.exec(word === '-h' && words.length < 2 ? '--help' : word) ?? [];
    if (name === undefined) {
      words.push(word);
      continue;
    }
    const flag = flagNamed(name);
    if (attached !== undefined && flag.operands.length === 0)
      throw usage(`--${name} takes no value`, `Write just --${name}.`);
    const given = attached === undefined ? [] : [attached];
    given.push(...rest.splice(0, flag.operands.length - given.length));
    const swallowed = given
      .slice(attached === undefined ? 0 : 1)
      .some((value) => ALL_FLAGS.some((other) => value === `--${other.name}`));
    if (given.length < flag.operands.length || swallowed)
      throw usage(`--${name} needs ${flag.operands.join(' and ')}`, `Write it as --${usageOf(flag)}.`);
    if (flags[name] && !flag.repeats && String(flags[name]) !== String(given))
      throw usage(`--${name} is given twice`, 'Give it once.');
    flags[name] = [...(flags[name] ?? []), given];
  }
  return { words, flags };
}

function flagNamed(name: string): Flag {
  const flag = ALL_FLAGS.find((each) => each.name === name);
  if (flag) return flag;
  throw usage(
    `there is no flag --${name.slice(0, 40)}${didYouMean(
      name,
      ALL_FLAGS.map((each) => each.name),
      '--',
    )}`,
    'Run `surefoot --help` for the flags. Text that starts with -- goes after a lone --.',
  );
}

function checkFit(command: Entry, operands: string[], flags: FlagValues): void {
  const form = `Its form is: surefoot ${usageOf(command)}`;
  const stray = Object.keys(flags).find(
    (name) => ![...GLOBAL_FLAGS, ...command.flags].some((flag) => flag.name === name),
  );
  if (stray) throw usage(`${command.name} takes no --${stray}`, `Run \`surefoot help ${command.name}\` for its flags.`);
  const missing = command.operands.filter((operand) => !operand.startsWith('['))[operands.length];
  if (missing) throw usage(`${command.name} needs ${missing}`, `${form}. In a shell, quote a target such as '#save'.`);
  if (operands.length > command.operands.length && !command.operands.at(-1)?.endsWith('…')) {
    throw usage(
      `${command.name} got ${operands.length - command.operands.length} too many arguments`,
      `${form}. Quote text that has spaces.`,
    );
  }
}

function optionsOf(flags: FlagValues): Options {
  const [session, cdp, timeout] = ['session', 'cdp', 'timeout'].map((name) => flags[name]?.[0]?.[0]);
  if (session !== undefined) checkSessionName(session);
  const isPort = /^\d{1,5}$/.test(cdp ?? '') && Number(cdp) > 0 && Number(cdp) < 65_536;
  if (cdp !== undefined && cdp !== 'auto' && !isPort && !(/^(wss?|http):\/\//.test(cdp) && URL.canParse(cdp))) {
    throw usage(`--cdp cannot use ${quote(cdp, 80)}`, 'Give a port such as 9222, a ws:// address, or auto.');
  }
  return {
    session,
    cdp,
    timeoutMs: timeout === undefined ? DEFAULT_TIMEOUT_MS : parseDuration(timeout),
    json: flags.json !== undefined,
    yes: flags.yes !== undefined,
    headed: flags.headed !== undefined,
  };
}

export function checkSessionName(name: string): void {
  if (!SESSION_NAME.test(name))
    throw usage(
      `${quote(name, 80)} cannot name a session`,
      'Use up to 64 letters, digits, dots, dashes and underscores.',
    );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw usage(
      `the parameters are not JSON: ${messageOf(error).replace(/, .*is not valid JSON$/s, '')}`,
      `In a shell, put them in single quotes: '{"on": "@e1"}'.`,
    );
  }
}
