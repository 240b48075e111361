// A program's view of the machine, by bubblewrap: all read-only but the workspace and a cache, with the user's home
// and every socket's usual place left empty.
import { existsSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { SurefootError } from '../../contracts/errors.ts';
import { PACKAGE_ROOT } from '../../system/package.ts';
import { ancestorsOf, entryAt, isWithin } from '../../system/paths.ts';
import { findOnPath, pathFolders } from '../../system/programs.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { installedTypeScripts } from './installed.ts';

export interface Confinement {
  cwd: string;
  env: NodeJS.ProcessEnv;
  cache: string;
  network: boolean;
  /** The workspace is read-only too. */
  readOnly: boolean;
  /** What must stay as it is in it. */
  guarded: string[];
  /** The folder of our hooks for git. */
  hooks: string | undefined;
}

export const OPT_OUT = 'Only the user can do without one, with `surefoot config set coding.sandbox false`.';

/** What git would run later, outside the sandbox. */
const GITS_OWN = ['.git/hooks', '.git/config'];
/** In the home: git's name for the user, and the toolchains that no PATH leads to. */
const SHOWN = ['.gitconfig', '.config/git/config', '.rustup', '.local/lib', '.local/share/pipx', '.local/share/uv'];
/** They name mirrors, and may hold tokens for them. */
const SHOWN_WITH_NETWORK = ['.npmrc', '.m2/settings.xml', '.config/pip', '.pip'];
/** Their `bin` is on the PATH, and they hold more than a toolchain. */
const MIXED = /^\.(local|cargo|config)$/;

export function sandboxed(argv: string[], workspace: Workspace, how: Confinement): string[] {
  const bwrap = process.platform === 'linux' ? findOnPath('bwrap', how.env) : undefined;
  if (!bwrap) {
    throw new SurefootError('refused', 'there is no sandbox on this machine, so nothing was run', {
      next: `${process.platform === 'linux' ? 'Install bubblewrap.' : 'The sandbox needs Linux.'} ${OPT_OUT}`,
    });
  }
  const { root, gate } = workspace;
  const emptied = real(['/tmp', '/var/tmp', '/run', tmpdir(), homedir()]).filter((folder) => folder !== '/');
  const shown = shownIn(emptied, how).filter((path) => !isWithin(root, path));
  const guarded = [...how.guarded, ...GITS_OWN.map((path) => join(root, path))].filter(
    (path) => entryAt(path)?.isSymbolicLink() === false,
  );
  // A folder that is a mount point cannot be renamed, and so cannot take a protected file with it.
  const pinned = how.readOnly ? [] : [...new Set([...guarded, gate.home].flatMap((path) => ancestorsOf(path, root)))];
  const mounts = [
    ...emptied.map((path) => ['--tmpfs', path]),
    ...shown.map((path) => ['--ro-bind', path, path]),
    [how.readOnly ? '--ro-bind' : '--bind', root, root],
    ...pinned.filter((path) => !guarded.some((each) => isWithin(each, path))).map((path) => ['--bind', path, path]),
    ...guarded.map((path) => ['--ro-bind', path, path]),
    ...real([gate.home]).map((path) => ['--tmpfs', path]),
    ['--bind', how.cache, how.cache],
    ...(how.hooks ? [['--ro-bind', how.hooks, how.hooks]] : []),
  ];
  return [
    bwrap,
    ...['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...(how.network ? ['--share-net'] : []),
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    // A mount hides those under it that came before.
    ...mounts.sort((a, b) => String(a[1]).length - String(b[1]).length).flat(),
    ...['--chdir', how.cwd, '--', ...argv],
  ];
}

const real = (paths: string[]) => [
  ...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync(path))),
];

/** What programs need from the folders that are left empty. */
function shownIn(emptied: string[], { env, network }: Confinement): string[] {
  const home = homedir();
  const toolchains = pathFolders(env).map((folder) => {
    const [first = ''] = relative(home, folder).split(sep);
    return isWithin(home, folder) && first.startsWith('.') && !MIXED.test(first) ? join(home, first) : folder;
  });
  const named = [
    'JAVA_HOME',
    'KOTLIN_HOME',
    'CONDA_PREFIX',
    'RUSTUP_HOME',
    'NODE_EXTRA_CA_CERTS',
    'SSL_CERT_FILE',
  ].flatMap((name) => env[name] ?? []);
  const ours = [
    dirname(dirname(process.execPath)),
    join(PACKAGE_ROOT, 'dist'),
    // The compiler itself may be a package beside it.
    ...installedTypeScripts(env).map((folder) => dirname(folder)),
  ];
  const wanted = [
    ...[...toolchains, ...named, ...ours],
    ...[...SHOWN, ...(network ? SHOWN_WITH_NETWORK : [])].map((path) => join(home, path)),
    ...(network ? ['/etc/resolv.conf'] : []),
  ];
  return real(wanted).filter(
    (path) => !emptied.some((folder) => isWithin(path, folder)) && emptied.some((folder) => isWithin(folder, path)),
  );
}
