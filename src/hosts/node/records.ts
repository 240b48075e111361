// Reading and writing the small files and folders that Surefoot keeps in its home.
import { readdirSync, readFileSync } from 'node:fs';
import { PRIVATE, replaceFile } from '../../system/files.ts';

/** A folder that is missing holds nothing. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** For a record that can be done without: one that is missing, damaged or of another version counts as none. */
export function readRecord<T extends { version: 1 }>(file: string): T | undefined {
  try {
    const record = JSON.parse(readFileSync(file, 'utf8'));
    return record.version === 1 ? record : undefined;
  } catch {
    return undefined;
  }
}

export function writeRecord<T extends { version: 1 }>(file: string, record: T): void {
  replaceFile(file, JSON.stringify(record), PRIVATE);
}
