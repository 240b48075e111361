import { createGoogleGenerativeAI } from '@ai-sdk/google';
import type { Provider } from './provider.ts';

export const google: Provider = {
  id: 'google',
  api: 'Gemini',
  baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
  keyVariables: ['GEMINI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'],
  hosted: true,
  connect: (name, settings) => createGoogleGenerativeAI(settings)(name),
};
