import { setFlagsFromString } from 'node:v8';

/** For a process that makes garbage for hours and keeps little. By default V8 would answer that by growing its heap. */
export function keepHeapSmall(): void {
  for (const flag of ['--optimize-for-size', '--semi-space-growth-factor=1']) setFlagsFromString(flag);
}
