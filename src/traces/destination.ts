import { dirname } from 'node:path';
import { z } from 'zod';
import type { FilesPort } from '../contracts/ports.ts';

export const outputSchema = z.string().optional().describe('a file or a folder; by default the current folder');

/** Where a trace or a video goes. It is checked at the start, since the session may end with nobody there to ask. */
export class Destination {
  readonly #files: FilesPort;
  readonly #path: string;
  readonly #version: string | undefined;

  private constructor(files: FilesPort, path: string, version: string | undefined) {
    this.#files = files;
    this.#path = path;
    this.#version = version;
  }

  static async at(files: FilesPort, output = '.'): Promise<Destination> {
    const path = await files.writable(output);
    return new Destination(files, path, await files.versionOf(path));
  }

  /** A file that has been written there meanwhile stays, and this one takes a free name beside it. */
  async save(content: Uint8Array, name: string): Promise<string> {
    const version = await this.#files.versionOf(this.#path);
    const isTaken = version !== undefined && version !== this.#version;
    return this.#files.save(content, name, isTaken ? dirname(this.#path) : this.#path, { secret: true });
  }
}
