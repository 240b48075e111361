// The spellings of Brawl345/browser-tools, so that its users' habits work. They are rewritten to ours before a command
// is looked up, and no help lists them but `surefoot help aliases`.
import { SurefootError, usageError } from '../contracts/errors.ts';
import type { Flag, FlagValues } from '../tools/tool.ts';

/** A command line, split. */
export interface CommandLine {
  words: string[];
  flags: FlagValues;
}

interface Alias {
  /** The command that it applies to, or `*` for any. */
  command: string;
  /** It applies only with this flag, which it consumes. */
  flag?: string;
  /** What follows the command and the flag, for the help. */
  operands?: string;
  means: string;
  /** `rest` is the words after the command, and `value` the flag's. */
  rewrite(given: { command: string; rest: string[]; value: string; flags: FlagValues }): string[];
}

/** Sets a flag, and leaves the words as they are. */
const asFlag =
  (name: string): Alias['rewrite'] =>
  ({ command, rest, value, flags }) => {
    flags[name] = [value ? [value] : []];
    return [command, ...rest];
  };
const asCommand =
  (...words: string[]): Alias['rewrite'] =>
  ({ rest, value }) => [...words, ...(value ? [value] : []), ...rest];

export const ALIASES: Alias[] = [
  { command: '*', flag: 'port', operands: 'N', means: '--cdp N', rewrite: asFlag('cdp') },
  { command: 'start', means: 'tab, which starts the browser as any command does', rewrite: asCommand('tab') },
  { command: 'navigate', operands: 'URL [--new-tab]', means: 'open', rewrite: asCommand('open') },
  { command: 'evaluate-js', operands: 'JS|FILE|-', means: 'eval', rewrite: asCommand('eval') },
  { command: 'pick-element', operands: '[PROMPT]', means: 'pick', rewrite: asCommand('pick') },
  {
    command: 'mouse',
    flag: 'to',
    operands: 'TO',
    means: 'drag TARGET TO',
    rewrite({ command, rest, value }) {
      if (rest[0] !== 'drag') throw usageError('only mouse drag takes --to', 'Leave it out.');
      return [command, ...rest, value];
    },
  },
  {
    command: 'mouse',
    operands: 'ACTION TARGET [--force]',
    means: 'click, dblclick, hover, click --right or drag',
    rewrite({ rest: [action = '', ...rest], flags }) {
      if (!/^(click|dblclick|hover|right-click|drag)$/.test(action))
        throw new SurefootError('usage', 'mouse needs an action', {
          next: 'Use click, dblclick, hover, right-click or drag.',
        });
      if (action === 'right-click') flags.right = [[]];
      return [action.replace('right-', ''), ...rest];
    },
  },
  { command: 'key', flag: 'selector', operands: 'TARGET', means: 'press --on TARGET', rewrite: asFlag('on') },
  { command: 'key', operands: 'KEY', means: 'press', rewrite: asCommand('press') },
  { command: 'fill', flag: 'clear', means: 'fill, which always replaces', rewrite: asCommand('fill') },
  { command: 'check', flag: 'uncheck', means: 'uncheck', rewrite: asCommand('uncheck') },
  { command: 'select', flag: 'by-label', means: 'select, which tries labels first', rewrite: asCommand('select') },
  {
    command: 'screenshot',
    flag: 'selector',
    operands: 'TARGET',
    means: 'screenshot TARGET',
    rewrite: asCommand('screenshot'),
  },
  { command: 'pdf', flag: 'format', operands: 'PAPER', means: 'pdf --paper', rewrite: asFlag('paper') },
  { command: 'scroll', flag: 'top', means: 'scroll top', rewrite: ({ rest }) => ['scroll', ...rest, 'top'] },
  { command: 'scroll', flag: 'bottom', means: 'scroll bottom', rewrite: ({ rest }) => ['scroll', ...rest, 'bottom'] },
  {
    command: 'scroll',
    flag: 'x',
    operands: 'X [--y Y]',
    means: 'scroll X,Y',
    rewrite({ rest, value, flags }) {
      const y = take(flags, 'y') ?? '';
      return ['scroll', ...rest, `${value},${y}`];
    },
  },
  {
    command: 'scroll',
    flag: 'y',
    operands: 'Y',
    means: 'scroll Y',
    rewrite: ({ rest, value }) => ['scroll', ...rest, value],
  },
  ...['activate', 'close', 'refresh'].map((flag) => ({
    command: 'tab',
    flag,
    operands: 'ID',
    means: `tab ${flag} ID`,
    rewrite: asCommand('tab', flag),
  })),
  {
    command: 'dom-storage',
    flag: 'local',
    means: '--local-storage; a bare --session is --session-storage',
    rewrite: asFlag('local-storage'),
  },
  { command: 'update-cft', flag: 'force', means: 'install --download', rewrite: asCommand('update-cft') },
  {
    command: 'update-cft',
    operands: '[--channel NAME] [--check]',
    means: 'install --download',
    rewrite: (given) => asFlag('download')({ ...given, command: 'install' }),
  },
];

export const ALIAS_FLAGS: Flag[] = ALIASES.flatMap(({ flag, operands, means }) =>
  flag ? { name: flag, operands: operands?.split(' ').slice(0, 1) ?? [], help: means, unlisted: true } : [],
);

/** Their `dom-storage --session` has no value, and our `--session` has one, so this comes before the line is split. */
export function withoutBareSession(argv: string[]): string[] {
  const isBare = (at: number) => argv[at] === '--session' && (argv[at + 1] ?? '--').startsWith('--');
  return argv.map((word, at) => (isBare(at) && argv[at - 1] === 'dom-storage' ? '--session-storage' : word));
}

export function withoutAliases(line: CommandLine): CommandLine {
  const flags = { ...line.flags };
  let { words } = line;
  let flagged: string | undefined;
  for (const alias of ALIASES) {
    const [command = '', ...rest] = words;
    if (alias.command !== command && (alias.command !== '*' || !command)) continue;
    // A command takes only one of these flags. A second is left in place, and the parser refuses it.
    if (alias.flag && alias.command === flagged) continue;
    const value = alias.flag ? take(flags, alias.flag) : '';
    if (value === undefined) continue;
    words = alias.rewrite({ command, rest, value, flags });
    if (alias.flag) flagged = alias.command;
  }
  return { words, flags };
}

/** Removes a flag. Returns its value, '' if it has none, and nothing if it was not given. */
function take(flags: FlagValues, name: string): string | undefined {
  const given = flags[name]?.[0];
  delete flags[name];
  return given && (given[0] ?? '');
}
