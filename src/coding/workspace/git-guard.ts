// In the sandbox git cannot update a protected file, so after a change of branch that file is stale, and `commit -a`
// would put the old content on the new branch. A hook of ours stops that, and then runs the repository's own.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../../system/files.ts';

/** Git takes all its hooks from one folder, so ours must forward each of these to the repository's own. */
const HOOKS = `
  applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg post-commit
  pre-rebase post-checkout post-merge pre-push pre-auto-gc post-rewrite reference-transaction post-index-change`
  .trim()
  .split(/\s+/);

/**
 * A file is stale if it differs from HEAD, and is as it was in a commit that was checked out earlier. An edit of the
 * user's is new, and may be committed. Unlike pre-commit, prepare-commit-msg runs in spite of --no-verify.
 */
const SCRIPT = String.raw`#!/bin/sh
hook=$(basename "$0")

changed() {
  printf '%s\n' "$SUREFOOT_PROTECTED" | while IFS= read -r path; do
    case $path in "$(pwd -P)"/*) git --literal-pathspecs diff -z --name-only --no-renames "$@" -- "$path" ;; esac
  done | tr '\0' '\n'
}

stale() {
  git rev-parse -q --verify HEAD >/dev/null || return
  changed "$@" | while IFS= read -r file; do
    now=$(git hash-object -- "$file" 2>/dev/null) || now=' missing'
    if [ "$1" = --cached ] && ! git --literal-pathspecs diff --quiet -- "$file"; then continue; fi
    git rev-list -g -n 200 HEAD | while read -r commit; do printf '%s:%s\n' "$commit" "$file"; done |
      git cat-file --batch-check='%(objectname)' | grep -q -e "$now\$" && printf '  %s\n' "$file"
  done
}

case $hook in
  prepare-commit-msg) files=$(stale --cached) ;;
  post-checkout) files=$([ "$1" = "$2" ] || stale HEAD) ;;
  *) files= ;;
esac
if [ -n "$files" ]; then
  printf '%s\n' 'These files are protected, so git could not update them, and they are as in an earlier commit:' \
    "$files" 'They cannot be committed. Commit other files by name, go back, or ask the user to restore them.' >&2
  exit 1
fi

own=$(GIT_CONFIG_COUNT=0 git rev-parse --git-path hooks)/$hook
[ ! -x "$own" ] || exec "$own" "$@"
`;

export class GitGuard {
  /** The folder of the hooks, which must be visible in the sandbox. */
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
    const hooks = join(folder, 'hooks');
    mkdirSync(hooks, { recursive: true, mode: 0o700 });
    for (const hook of HOOKS) replaceFile(join(hooks, hook), SCRIPT, 0o700);
    replaceFile(join(folder, 'config'), `[core]\nhooksPath = ${JSON.stringify(hooks)}\n`);
  }

  /** The variables that turn the hooks on for repositories under `root`, but not for others that a test may create. */
  environment(root: string, guarded: string[]): Record<string, string> {
    return {
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `includeIf.gitdir:${root.replace(/[\\*?[]/g, '\\$&')}/.path`,
      GIT_CONFIG_VALUE_0: join(this.folder, 'config'),
      SUREFOOT_PROTECTED: guarded.join('\n'),
    };
  }
}
