// Some models sign their reasoning together with all that came before it, and refuse it once any of that has changed.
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
  let prefix = await digestOf([prompt.system, prompt.tools, form]);
  const turns = [];
  for (const given of prompt.turns) {
    const turn = given.role === 'assistant' && given.memo?.prefix !== prefix ? { ...given, memo: undefined } : given;
    turns.push(turn);
    prefix = await digestOf([prefix, turn]);
  }
  return { prompt: { ...prompt, turns }, prefix };
}

async function digestOf(data: unknown): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(data)));
  // Letters alone, so that no part of it is taken for a secret such as a PIN.
  return Array.from(new Uint8Array(digest, 0, 16), (byte) => String.fromCharCode(97 + (byte % 26))).join('');
}
