// `surefoot install`. It may ask for a password and take minutes, so it is no tool.
import { EXIT } from '../contracts/verdicts.ts';
import { makePrivateFolder } from '../daemon/start.ts';
import { homeFolder } from '../hosts/node/home.ts';
import type { Command, FlagValues, Result } from '../tools/tool.ts';

export const INSTALL: Omit<Command, 'parameters'> = {
  name: 'install',
  help: 'Install Chrome, if none is found',
  operands: [],
  flags: [],
};

export async function install(_flags: FlagValues, env: NodeJS.ProcessEnv, json: boolean): Promise<Result> {
  const home = homeFolder(env);
  makePrivateFolder(home);
  // The downloader's unzip library uses a deprecated Buffer constructor.
  process.noDeprecation = true;
  const { installChrome } = await import('../hosts/node/chrome/install.ts');
  const path = await installChrome(home, env, json ? console.error : console.log);
  return { exit: EXIT.ok, lines: ['Surefoot is ready.'], data: { path } };
}
