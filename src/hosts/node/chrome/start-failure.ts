// Why a browser did not start, by what it printed.
import { readFileSync, realpathSync } from 'node:fs';
import { type Advice, advise, command, flag } from '../../../contracts/advice.ts';
import { SurefootError } from '../../../contracts/errors.ts';
import { forShell } from '../../../system/programs.ts';

const APPARMOR_RULE = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
const APPARMOR_PROFILE = '/etc/apparmor.d/surefoot-chrome';

export function startFailure(executable: string, wasSlow: boolean, complaints: string): SurefootError {
  const failure = (why: string, next: Advice, details?: string[]) =>
    new SurefootError('failed', `${executable} did not start: ${why}`, { next, details });
  if (wasSlow)
    return failure(
      'it took too long',
      advise`Give it longer with ${flag('timeout')}, or try another ${flag('browser')}.`,
    );
  if (/X server|\$DISPLAY/.test(complaints)) {
    return new SurefootError('failed', `${executable} did not start: there is no display for its window`, {
      cause: 'no-display',
      next: advise`Leave out ${flag('headed')}.`,
    });
  }
  if (/No usable sandbox|SUID sandbox helper|Failed to move to new namespace/.test(complaints)) {
    return isRestrictedByAppArmor()
      ? failure(
          'AppArmor does not let it build its sandbox',
          `Install Google Chrome's own .deb package, which the system allows, or allow this browser with: ${allowing(executable)}`,
        )
      : failure(
          'this system does not let it build its sandbox',
          'It needs user namespaces. In a container, allow them in its seccomp profile. On Debian, install chromium-sandbox.',
        );
  }
  if (/ProcessSingleton|profile appears to be in use/.test(complaints))
    return failure(
      'another browser has its profile open',
      advise`Close that browser, or use another ${flag('profile')}.`,
    );
  const lastWords = complaints.trim().split('\n').slice(-3).filter(Boolean);
  return failure('it exited at once', advise`Check CHROME_PATH, or run ${command('install')}.`, lastWords);
}

/** Ubuntu has the rule since 23.10: only a program with a profile may use user namespaces. */
function isRestrictedByAppArmor(): boolean {
  try {
    return readFileSync(APPARMOR_RULE, 'utf8').trim() === '1';
  } catch {
    return false;
  }
}

/** The shell command that gives this one program a profile. */
function allowing(executable: string): string {
  const path = realpathSync(executable).replace(/[\\"*?[\]{}^]/g, '\\$&');
  const profile = ['abi <abi/4.0>,', `profile surefoot-chrome "${path}" flags=(unconfined) {`, 'userns,', '}'];
  const write = `printf '%s\\n' ${profile.map(forShell).join(' ')} | sudo tee ${APPARMOR_PROFILE}`;
  return `${write} && sudo apparmor_parser -r ${APPARMOR_PROFILE}`;
}
