// The flags that a browser needs on some systems only.
import { statfsSync } from 'node:fs';

const MIN_SHARED_MEMORY_BYTES = 2 ** 30;

export function systemFlags(): string[] {
  return [
    // Started by an administrator, or under a compatibility setting, the browser would start itself again without our pipe.
    ...(process.platform === 'win32' ? ['--do-not-de-elevate', '--edge-skip-compat-layer-relaunch'] : []),
    // Docker gives a container 64 MB of it, and a tab crashes when that is full. The flag moves it to the temporary folder.
    ...(process.platform === 'linux' && freeSharedMemory() < MIN_SHARED_MEMORY_BYTES
      ? ['--disable-dev-shm-usage']
      : []),
    // Chrome refuses to run its sandbox as root.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
}

function freeSharedMemory(): number {
  try {
    const { bavail, bsize } = statfsSync('/dev/shm');
    return bavail * bsize;
  } catch {
    return 0;
  }
}
