// What runs for a session, as the system sees it. Linux is read through /proc, since a bare container has no `ps`.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';

const HAS_PROC = process.platform === 'linux';
const TCP_LISTEN = '0A';

/** The processes that have this home in their command line. No other test's, and nobody else's, can. */
export function processesOf({ home }) {
  return allProcesses().filter(({ command }) => command.includes(home));
}

export function daemonsOf(cli) {
  return processesOf(cli).filter(({ command }) => command.includes('daemon.cjs'));
}

/** Main processes only: a browser's helpers are its children, and a daemon's only child is the browser. */
export function browsersOf(cli) {
  const daemons = daemonsOf(cli).map(({ pid }) => pid);
  return processesOf(cli).filter(({ parent }) => daemons.includes(parent));
}

export function listensOnTcp(pid) {
  return listeningAddresses(pid).length > 0;
}

export function listeningAddresses(pid) {
  if (!HAS_PROC) {
    const { stdout } = spawnSync('lsof', ['-anP', '-p', String(pid), '-iTCP', '-sTCP:LISTEN'], { encoding: 'utf8' });
    return stdout.match(/\S+(?=:\d+ \(LISTEN)/g) ?? [];
  }
  const descriptors = unlessGone(() => readdirSync(`/proc/${pid}/fd`)) ?? [];
  const sockets = descriptors.map((fd) => unlessGone(() => readlinkSync(`/proc/${pid}/fd/${fd}`)));
  return ['/proc/net/tcp', '/proc/net/tcp6']
    .filter(existsSync)
    .flatMap((table) => readFileSync(table, 'utf8').split('\n'))
    .map((row) => row.trim().split(/\s+/))
    .filter((fields) => fields[3] === TCP_LISTEN && sockets.includes(`socket:[${fields[9]}]`))
    .map(([, address]) => Buffer.from(address.split(':')[0], 'hex').reverse().join('.'));
}

function allProcesses() {
  if (HAS_PROC) {
    const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
    return pids.flatMap((pid) => unlessGone(() => readProcess(Number(pid))) ?? []);
  }
  const table = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8', maxBuffer: 2 ** 26 });
  return [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, parent, command]) => ({
    pid: Number(pid),
    parent: Number(parent),
    command,
  }));
}

function readProcess(pid) {
  const parent = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  return { pid, parent, command: readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ') };
}

/** A process may end while it is being read, and another user's may be closed to us. */
export function unlessGone(read) {
  try {
    return read();
  } catch (error) {
    if (/^(ENOENT|ESRCH|EACCES|EPERM)$/.test(error.code)) return undefined;
    throw error;
  }
}
