// Some models sign their reasoning together with all that came before it, and refuse it once any of that has changed.
import { digestOf } from '../../text/digest.ts';
import type { Prompt } from '../model.ts';

/** Claude from 5.1 on, under any provider. OpenRouter writes the version with a dot. */
export function bindsReasoning(name: string): boolean {
  return /claude-[a-z]+-(5[-.][1-9]|[6-9])\b/.test(name);
}

/**
 * Leaves out each memo that was made after anything but what now comes before it. Reasoning that is made from here on
 * is bound to `prefix`. `form` is whatever else decides how the prompt is sent.
 */
export async function withoutStaleMemos(prompt: Prompt, form: object): Promise<{ prompt: Prompt; prefix: string }> {
  let prefix = await markOf([prompt.system, prompt.tools, form]);
  const turns = [];
  for (const given of prompt.turns) {
    const turn = given.role === 'assistant' && given.memo?.prefix !== prefix ? { ...given, memo: undefined } : given;
    turns.push(turn);
    prefix = await markOf([prefix, turn]);
  }
  return { prompt: { ...prompt, turns }, prefix };
}

/** Letters alone, so that no part of it is taken for a secret such as a PIN. */
async function markOf(terms: unknown[]): Promise<string> {
  const digest = await digestOf(terms);
  return digest.slice(0, 32).replace(/../g, (byte) => String.fromCharCode(97 + (Number.parseInt(byte, 16) % 26)));
}
