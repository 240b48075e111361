// The language servers that we know how to start. None is ever downloaded.
import { extname } from 'node:path';
import { allOnPath } from '../../system/programs.ts';
import type { Finding } from '../findings.ts';
import { compilersFor, INSTALL_TYPESCRIPT, MODERN_TYPESCRIPT } from '../processes/installed.ts';
import type { CodingContext } from '../tool.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { cargoCheck, cargoEnv } from './cargo.ts';

export interface ServerKind {
  name: string;
  languages: string[];
  /** The protocol's language id for each file extension. */
  extensions: Record<string, string>;
  /** The config files whose changes the server must be told of. */
  settings: RegExp;
  /** The commands that may start it, the best first. */
  commands(context: CodingContext): string[][];
  /** Advice for a user who lacks the server. */
  install: string;
  env?(workspace: Workspace): Record<string, string>;
  /** The server's `initializationOptions`, from the absolute paths of its files. It restarts when they change. */
  options?(files: string[]): object;
  /** Whether the server answers before it has loaded the project, and sends a notification once it has. */
  tellsWhenReady?: boolean;
  /** Finds the errors that the server itself does not report. */
  checkFurther?(path: string, context: CodingContext): Promise<Finding[]>;
}

/** Every program of that name on the PATH. The first may be a dead proxy, as rustup's is without the component. */
const onPath = (env: NodeJS.ProcessEnv, program: string, ...args: string[]) =>
  allOnPath(program, env).map((path) => [path, ...args]);

const MAX_CRATES = 20;

export const SERVER_KINDS: ServerKind[] = [
  {
    name: 'TypeScript',
    languages: ['ts', 'js'],
    extensions: {
      '.ts': 'typescript',
      '.mts': 'typescript',
      '.cts': 'typescript',
      '.tsx': 'typescriptreact',
      '.js': 'javascript',
      '.mjs': 'javascript',
      '.cjs': 'javascript',
      '.jsx': 'javascriptreact',
    },
    settings: /\.json$/,
    commands: (context) =>
      compilersFor(context, { since: MODERN_TYPESCRIPT }).map((tsc) => [...tsc, '--lsp', '--stdio']),
    install: INSTALL_TYPESCRIPT,
    // Otherwise the server downloads types for the packages that JavaScript imports.
    options: () => ({ userPreferences: { disableAutomaticTypeAcquisition: true } }),
  },
  {
    name: 'Python',
    languages: ['py'],
    extensions: { '.py': 'python', '.pyi': 'python' },
    settings: /(^|\/)(pyproject\.toml|pyrightconfig\.json|setup\.cfg)$/,
    commands: ({ env }) => [...onPath(env, 'pyright-langserver', '--stdio'), ...onPath(env, 'pylsp')],
    install: 'Only the user can install one: `npm install --global pyright`, or python-lsp-server with pyflakes.',
  },
  {
    name: 'Rust',
    languages: ['rs'],
    extensions: { '.rs': 'rust' },
    settings: /(^|\/)Cargo\.(toml|lock)$/,
    commands: ({ env }) => onPath(env, 'rust-analyzer'),
    install: 'Only the user can install one: `rustup component add rust-analyzer rust-src`.',
    env: cargoEnv,
    options: (files) => ({
      // Otherwise rust-analyzer looks for crates only one folder down.
      linkedProjects: files.filter((path) => path.endsWith('Cargo.toml')).slice(0, MAX_CRATES),
      checkOnSave: false,
      cachePriming: { enable: false },
    }),
    tellsWhenReady: true,
    checkFurther: cargoCheck,
  },
];

export const serverKindOf = (path: string) => SERVER_KINDS.find(({ extensions }) => extname(path) in extensions);
