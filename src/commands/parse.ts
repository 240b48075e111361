import { parseDuration } from '../contracts/deadline.ts';
import { messageOf, usageError } from '../contracts/errors.ts';
import { parseSite } from '../guardrails/sites.ts';
import { BROWSER_FLAGS, type BrowserChoice, checkChoice } from '../hosts/node/choice.ts';
import type { SessionCall } from '../hosts/node/session-call.ts';
import { checkSessionName } from '../hosts/node/session-call.ts';
import { checkRestrictions } from '../hosts/node/settings.ts';
import { isMachineTool } from '../hosts/node/tools/index.ts';
import { nearest } from '../text/nearest.ts';
import { quote } from '../text/text.ts';
import type { Flag, FlagValues } from '../tools/tool.ts';
import { ALIAS_FLAGS, type CommandLine, withoutAliases, withoutBareSession } from './aliases.ts';
import { type CommandEntry, usageOf } from './command.ts';
import { COMMANDS, GLOBAL_FLAGS, type OwnName } from './index.ts';
import { flagOf, type GlobalOptions, listOf } from './options.ts';

export type Invocation = { options: GlobalOptions } & (
  | { call: SessionCall; runsInClient: boolean }
  /** A command that is the command line's own. */
  | { own: OwnName | 'version'; operands: string[]; flags: FlagValues }
  | { wantsStdin: true }
);

const ALL_FLAGS = [...GLOBAL_FLAGS, ...COMMANDS.flatMap((command) => command.flags), ...ALIAS_FLAGS];

const didYouMean = (word: string, names: string[], prefix = '') =>
  nearest(word, names, String, 1)
    .map((name) => `; did you mean ${prefix}${name}?`)
    .join('');

/** For the output of a command line that may not parse. */
export function wantsJson(argv: string[]): boolean {
  try {
    return split(withoutBareSession(argv)).flags.json !== undefined;
  } catch {
    return argv.includes('--json');
  }
}

export function parse(argv: string[], stdin?: string): Invocation {
  const { words, flags } = withoutAliases(split(withoutBareSession(argv)));
  const options = optionsOf(flags);
  if (flags.version) return { own: 'version', operands: [], flags, options };
  if (words[0] === 'help') return { own: 'help', operands: words.slice(1), flags, options };
  if (words.length === 0 || flags.help) return { own: 'help', operands: words, flags, options };

  const command = commandAt(words);
  let operands = words.slice(command.name.split(' ').length);
  // `cookie list` means `cookie`, and so for any command that lists when it has no operand. `mcp` serves instead.
  const lists = command.operands.length === 0 && familyOf(command.name).length > 0 && command.name !== 'mcp';
  if (lists && String(operands) === 'list') operands = [];
  checkFit(command, operands, flags);
  if (command.readsStdin && operands.includes('-')) {
    if (stdin === undefined) return { wantsStdin: true, options };
    operands = operands.with(operands.indexOf('-'), stdin);
  }
  if (command.tool === undefined && command.name !== 'call')
    return { own: command.name as OwnName, operands, flags, options };
  const [tool, input] =
    command.tool === undefined
      ? [operands[0] as string, parseJson(operands[1] ?? '{}')]
      : [command.tool, command.parameters(operands, flags)];
  const { session, json, yes, ...defaults } = options;
  const authority = { asker: 'user', yes, always: flags.remember !== undefined } as const;
  return { call: { ...defaults, tool, input, authority }, runsInClient: isMachineTool(tool), options };
}

/** For a command line in a document, whose operands may be placeholders: checks only its command and its flags. */
export function checkCommandLine(argv: string[]): string[] {
  const { words, flags } = withoutAliases(split(withoutBareSession(argv)));
  // A document may name a whole family of commands, as in `surefoot state`.
  const isFamily = words.length === 1 && familyOf(String(words)).length > 0;
  if (words.length > 0 && !isFamily) checkFlags(commandAt(words), flags);
  return words;
}

const familyOf = (word: string) => COMMANDS.filter(({ name }) => name.startsWith(`${word} `));

/** The command that the words start with. */
export function commandAt([first = '', second]: string[]): CommandEntry {
  const named = (name: string) => COMMANDS.find((each) => each.name === name);
  const family = familyOf(first);
  const command = named(`${first} ${second}`) ?? named(first);
  // If the command takes no operand, a second word must be a misspelt subcommand.
  if (
    command &&
    (command.name !== first ||
      second === undefined ||
      second === 'list' ||
      command.operands.length > 0 ||
      family.length === 0)
  )
    return command;
  if (family.length > 0) {
    throw usageError(
      second === undefined ? `${first} needs a second word` : `there is no command ${quote(`${first} ${second}`, 40)}`,
      `Use ${family.map(usageOf).join(', ')}.`,
    );
  }
  const names = COMMANDS.map(({ name }) => name.replace(/ .*/, ''));
  throw usageError(
    `there is no command ${quote(first, 40)}${didYouMean(first, names)}`,
    'Run `surefoot --help` for the list.',
  );
}

/** Flags go anywhere. Only `--word` is one, so that `-5` and `- milk` are plain text; so is all that follows `--`. */
function split(argv: string[]): CommandLine {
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
      throw usageError(`--${name} takes no value`, `Write just --${name}.`);
    const given = attached === undefined ? [] : [attached];
    given.push(...rest.splice(0, flag.operands.length - given.length));
    const swallowed = given
      .slice(attached === undefined ? 0 : 1)
      .some((value) => ALL_FLAGS.some((other) => value === `--${other.name}`));
    if (given.length < flag.operands.length || swallowed)
      throw usageError(`--${name} needs ${flag.operands.join(' and ')}`, `Write it as --${usageOf(flag)}.`);
    if (flags[name] && !flag.repeats && String(flags[name]) !== String(given))
      throw usageError(`--${name} is given twice`, 'Give it once.');
    flags[name] = [...(flags[name] ?? []), given];
  }
  return { words, flags };
}

function flagNamed(name: string): Flag {
  const flag = ALL_FLAGS.find((each) => each.name === name);
  if (flag) return flag;
  throw usageError(
    `there is no flag --${name.slice(0, 40)}${didYouMean(
      name,
      ALL_FLAGS.flatMap((each) => (each.unlisted ? [] : each.name)),
      '--',
    )}`,
    'Run `surefoot --help` for the flags. Text that starts with -- goes after a lone --.',
  );
}

function checkFlags(command: CommandEntry, flags: FlagValues): void {
  const stray = Object.keys(flags).find(
    (name) => ![...GLOBAL_FLAGS, ...command.flags].some((flag) => flag.name === name),
  );
  if (stray)
    throw usageError(`${command.name} takes no --${stray}`, `Run \`surefoot help ${command.name}\` for its flags.`);
}

function checkFit(command: CommandEntry, operands: string[], flags: FlagValues): void {
  checkFlags(command, flags);
  const form = `Its form is: surefoot ${usageOf(command)}`;
  const replaced = command.flags.flatMap(({ name, replaces }) => (flags[name] && replaces) || []);
  const missing = command.operands.filter((operand) => !operand.startsWith('[') && !replaced.includes(operand))[
    operands.length
  ];
  if (missing)
    throw usageError(
      `${command.name} needs ${missing}`,
      `${form}. In a shell, quote a target such as '#save', and write a ref as e7, with no @.`,
    );
  if (operands.length > command.operands.length && !command.operands.at(-1)?.includes('…')) {
    throw usageError(
      `${command.name} got ${operands.length - command.operands.length} too many arguments`,
      `${form}. Quote text that has spaces.`,
    );
  }
}

function optionsOf(flags: FlagValues): GlobalOptions {
  const [session, timeout] = ['session', 'timeout'].map((name) => flagOf(flags, name));
  if (session !== undefined) checkSessionName(session);
  const browser: BrowserChoice = Object.fromEntries(
    BROWSER_FLAGS.map(({ name, repeats }) => [
      name,
      repeats ? flags[name]?.flat() : flags[name] && (flags[name][0]?.[0] ?? true),
    ]),
  );
  checkChoice(browser);
  const [allowedSites, blockedSites] = [listOf(flags, 'allow-site'), listOf(flags, 'block-site')];
  for (const site of [...allowedSites, ...blockedSites]) parseSite(site);
  return {
    session,
    browser,
    restrictions: {
      allowedSites,
      blockedSites,
      allowedFolders: flags['allow-folder']?.flat(),
      strict: flags.strict && true,
      ...checkRestrictions({ readOnly: flags['read-only'] && true, readsByPost: flags['reads-by-post']?.flat() }),
    },
    timeoutMs: timeout === undefined ? undefined : parseDuration(timeout),
    json: flags.json !== undefined,
    yes: flags.yes !== undefined,
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw usageError(
      `the parameters are not JSON: ${messageOf(error).replace(/, .*is not valid JSON$/s, '')}`,
      `In a shell, put them in single quotes: '{"on": "e1"}'.`,
    );
  }
}
