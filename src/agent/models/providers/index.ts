import { anthropic } from './anthropic.ts';
import { compatible } from './compatible.ts';
import { google } from './google.ts';
import { ollama } from './ollama.ts';
import { openai } from './openai.ts';
import type { Provider } from './provider.ts';

export const PROVIDERS: Provider[] = [
  anthropic,
  openai,
  google,
  compatible('openai-compatible', 'OPENAI_COMPATIBLE_API_KEY'),
  ollama,
  compatible('lmstudio', 'LM_API_TOKEN', 'http://127.0.0.1:1234/v1'),
  compatible('llamacpp', 'LLAMA_API_KEY', 'http://127.0.0.1:8080/v1'),
  compatible('vllm', 'VLLM_API_KEY', 'http://127.0.0.1:8000/v1'),
];
