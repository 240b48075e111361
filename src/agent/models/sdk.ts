// We call the AI SDK's providers directly, not through `streamText`. That leaves out its tool runner, retries, logging,
// downloads and default gateway altogether.
import type { LanguageModel } from 'ai';

export type SdkModel = Extract<LanguageModel, { specificationVersion: 'v3' }>;
export type SdkRequest = Parameters<SdkModel['doStream']>[0];
export type SdkMessage = SdkRequest['prompt'][number];
export type PartOf<Role extends SdkMessage['role']> = Extract<SdkMessage, { role: Role }>['content'][number];
export type Metadata = NonNullable<SdkMessage['providerOptions']>;
export type StreamPart =
  Awaited<ReturnType<SdkModel['doStream']>>['stream'] extends ReadableStream<infer Part> ? Part : never;
