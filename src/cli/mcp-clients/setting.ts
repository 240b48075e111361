// How a client is to start this Surefoot: in any folder, with a bare PATH and none of the shell's variables.
import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isPath } from '../../hosts/node/chrome/names.ts';
import { PACKAGE_ROOT } from '../../system/package.ts';
import type { CommandContext } from '../handler.ts';
import type { Table } from './formats.ts';

/** Homebrew keeps Node in a folder that is named after its version, and is deleted by an upgrade. These links stay. */
const LASTING_LINKS = ['/opt/homebrew/bin/node', '/usr/local/bin/node', '/home/linuxbrew/.linuxbrew/bin/node'];
const PATH_VARIABLES = ['SUREFOOT_HOME', 'CHROME_PATH'];
const PATH_FLAGS = ['allow-folder', 'init-script'];
const OWN_FLAGS = ['print', 'json'];

/** All else that the `old` setting has is kept. So are its flags, unless new ones are given. */
export function settingOf(context: CommandContext, old: Table = {}): Table {
  const { cwd, env } = context.callerProcess;
  const given = serverFlagsOf(context);
  const oldArgs: unknown[] = Array.isArray(old.args) ? old.args : [];
  const flags = given.length === 0 && oldArgs.includes('mcp') ? oldArgs.slice(oldArgs.indexOf('mcp') + 1) : given;
  const variables = PATH_VARIABLES.flatMap((name) => (env[name] ? [[name, resolve(cwd, env[name])]] : []));
  return {
    ...old,
    command: LASTING_LINKS.find(leadsToThisNode) ?? process.execPath,
    args: [join(PACKAGE_ROOT, 'dist', 'cli.cjs'), 'mcp', ...flags],
    ...(variables.length > 0 && { env: { ...Object.fromEntries(variables), ...(old.env as Table | undefined) } }),
  };
}

const leadsToThisNode = (link: string) => existsSync(link) && realpathSync(link) === process.execPath;

function serverFlagsOf({ flags, callerProcess: { cwd } }: CommandContext): string[] {
  return Object.entries(flags).flatMap(([name, uses = []]) => {
    const whole = (value: string) =>
      PATH_FLAGS.includes(name) || (name === 'browser' && isPath(value)) ? resolve(cwd, value) : value;
    return OWN_FLAGS.includes(name) ? [] : uses.flatMap((values) => [`--${name}`, ...values.map(whole)]);
  });
}
