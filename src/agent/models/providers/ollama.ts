import { z } from 'zod';
import { compatible } from './compatible.ts';
import type { Provider } from './provider.ts';

const Loaded = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })) });

const plainName = (name: string) => name.toLowerCase().replace(/:latest$/, '');

export const ollama: Provider = {
  ...compatible('ollama', 'OLLAMA_API_KEY', 'http://127.0.0.1:11434/v1'),
  // Its Chat Completions can neither set the context's length nor turn the cutting off.
  cutsSilently: {
    lengthsAt: (baseUrl) => `${baseUrl.replace(/\/v1$/, '')}/api/ps`,
    lengthIn: (answer, model) =>
      Loaded.safeParse(answer).data?.models.find(({ name }) => plainName(name) === plainName(model))?.context_length,
    next: 'Restart Ollama with OLLAMA_CONTEXT_LENGTH=32768 or more, or raise the context length in its settings.',
  },
};
