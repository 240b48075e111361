import type { ModelPort } from '../model.ts';
import { endpointOf, type Sources } from './endpoint.ts';
import { type Patience, Port } from './port.ts';

export interface ModelChoice {
  /** As `PROVIDER/NAME`. The name may hold slashes. */
  model: string;
  baseUrl?: string;
  /** By default they are native until the endpoint rejects them. */
  toolCalls?: 'native' | 'prompted';
  /** By default the models of hosted providers see, and others do not. */
  vision?: boolean;
}

const PATIENCE: Patience = {
  firstWaitMs: 1000,
  longestWaitMs: 120_000,
  // A model on a CPU can take minutes over a prompt. Node's own fetch waits no longer than this.
  silenceMs: 300_000,
};

/** Sends nothing until it is asked for a reply. */
export function createModel(choice: ModelChoice, sources: Sources, patience: Partial<Patience> = {}): ModelPort {
  const endpoint = endpointOf(choice.model, choice.baseUrl, sources);
  // A browser's fetch cannot be called as another object's method.
  const fetcher: typeof fetch = sources.fetch ?? ((url, init) => fetch(url, init));
  return new Port(endpoint, choice, { ...PATIENCE, ...patience }, fetcher);
}
