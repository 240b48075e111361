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
  /** Whether the workspace is mounted read-only too. */
  readOnly: boolean;
  /** The workspace's protected paths. */
  guarded: string[];
  /** The folder of Surefoot's git hooks. */
  hooks: string | undefined;
}

export const OPT_OUT = 'Only the user can do without one, with `surefoot config set coding.sandbox false`.';

/** Kept read-only, since git would later run what they name, outside the sandbox. */
const GITS_OWN = ['.git/hooks', '.git/config'];
/** What stays visible in the user's home: git's identity, and toolchains that the PATH does not lead to. */
const SHOWN = ['.gitconfig', '.config/git/config', '.rustup', '.local/lib', '.local/share/pipx', '.local/share/uv'];
/** Registry settings. They may hold tokens, so they are visible only when the network is on. */
const SHOWN_WITH_NETWORK = ['.npmrc', '.m2/settings.xml', '.config/pip', '.pip'];
/** Folders with a `bin` on the PATH that also hold private data, and so are never shown whole. */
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
  // A mount point cannot be renamed, so mounting these folders keeps a protected file from being moved with one.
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
    // Shortest path first, since a mount hides earlier mounts below it.
    ...mounts.sort((a, b) => String(a[1]).length - String(b[1]).length).flat(),
    ...['--chdir', how.cwd, '--', ...argv],
  ];
}

const real = (paths: string[]) => [
  ...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync(path))),
];

/** The paths that programs still need inside the folders that the sandbox empties. */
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
    // TypeScript's native compiler may be a sibling package.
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
