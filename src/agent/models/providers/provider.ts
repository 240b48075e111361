import type { SdkModel, SdkRequest } from '../sdk.ts';
import type { Received } from '../stream.ts';

export interface Provider {
  /** The first part of `PROVIDER/NAME`. */
  id: string;
  /** The name of its wire format, for the docs. */
  api: string;
  baseUrl?: string;
  /** Where its key is looked for, in order. */
  keyVariables: string[];
  /** A hosted provider needs a key, its models see, and it takes a picture inside a tool's result. */
  hosted: boolean;
  /** Every setting is given, so that the SDK never turns to the environment. `apiKey` is empty if there is none. */
  connect(name: string, settings: { baseURL: string; apiKey: string; fetch: typeof fetch }): SdkModel;
  /** Adds what this provider alone needs. */
  adapt?(request: SdkRequest, name: string): SdkRequest;
  /** Adds to a reply what the SDK does not read. */
  complete?(received: Received): Received;
  /** For a server that cuts a prompt to the length of its context, where others refuse it. */
  cutsSilently?: {
    /** The address that tells that length, as JSON. */
    lengthsAt(baseUrl: string): string;
    lengthIn(answer: unknown, name: string): number | undefined;
    /** How the user raises it. */
    next: string;
  };
}
