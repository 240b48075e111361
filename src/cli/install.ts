// `surefoot install`. It may ask for a password and take minutes, so it is no tool.

import { flagOf } from '../commands/options.ts';
import { SurefootError } from '../contracts/errors.ts';
import { EXIT } from '../contracts/verdicts.ts';
import { makePrivateFolder } from '../daemon/start.ts';
import { CHANNELS, type Channel, downloadName } from '../hosts/node/chrome/names.ts';
import { homeFolder } from '../hosts/node/home.ts';
import { quote } from '../text/text.ts';
import type { Result } from '../tools/tool.ts';
import type { CommandContext } from './handler.ts';

export async function install({ flags, options: { json }, callerProcess: { env } }: CommandContext): Promise<Result> {
  const channel = channelOf(flagOf(flags, 'channel') ?? 'stable');
  const home = homeFolder(env);
  if (!flags.check) makePrivateFolder(home);
  // The downloader's unzip library uses a deprecated Buffer constructor.
  process.noDeprecation = true;
  const { installChrome, updateDownload } = await import('../hosts/node/chrome/install.ts');
  const say = json ? console.error : console.log;
  if (!flags.download && !flags.channel && !flags.check)
    return {
      exit: EXIT.ok,
      lines: ['Surefoot is ready.'],
      data: { path: await installChrome(home, env, say) },
    };

  const update = await updateDownload({ home, env, say }, channel, { onlyCheck: flags.check !== undefined });
  const { latest, installed, upToDate, downloaded } = update;
  const lines = upToDate
    ? [
        `Chrome for Testing ${installed} (${channel}) is ${downloaded ? 'installed' : 'up to date'}.`,
        `Start it with --browser ${downloadName(channel)}.`,
      ]
    : [
        `Chrome for Testing ${latest} (${channel}) is available, and you have ${installed ?? 'none'}.`,
        `Run \`surefoot install --download${channel === 'stable' ? '' : ` --channel ${channel}`}\` to get it.`,
      ];
  return { exit: EXIT.ok, lines, data: { channel, ...update } };
}

function channelOf(name: string): Channel {
  const channel = CHANNELS.find((each) => each === name.toLowerCase());
  if (channel) return channel;
  throw new SurefootError('usage', `there is no channel ${quote(name, 40)}`, { next: `Use ${CHANNELS.join(', ')}.` });
}
