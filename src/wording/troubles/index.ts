// Errors come from layers that write English, for a command line. This words them for a person, by their cause.
import type { About, Cause, ErrorCode } from '../../contracts/errors.ts';
import { inBoth, type Language } from '../language.ts';
import { BATCH_TROUBLES } from './batches.ts';
import type { Explanation, Explanations } from './explanation.ts';
import { EXTENSION_TROUBLES } from './extension.ts';
import { MODEL_TROUBLES, RUN_TROUBLES } from './models.ts';
import { PAGE_TROUBLES } from './pages.ts';
import { PANEL_TROUBLES } from './panel.ts';
import { WORKFLOW_TROUBLES } from './workflows.ts';

export interface Trouble {
  code?: ErrorCode | undefined;
  cause?: Cause | undefined;
  about?: About | undefined;
}

const FAMILIES = [
  PAGE_TROUBLES,
  MODEL_TROUBLES,
  RUN_TROUBLES,
  EXTENSION_TROUBLES,
  WORKFLOW_TROUBLES,
  BATCH_TROUBLES,
  PANEL_TROUBLES,
];

const BY_CODE = inBoth<Record<ErrorCode, Explanation>>(
  {
    usage: ['Surefoot could not use what it was given.'],
    refused: ['This could not be done.'],
    timeout: ['It took too long.', 'Try again when the page has finished loading.'],
    lost: ['The page went away in the meantime.', 'Open it again.'],
    failed: ['Something went wrong.'],
  },
  {
    usage: ['Surefoot 无法使用所给的内容。'],
    refused: ['这一步无法完成。'],
    timeout: ['等待时间太长。', '请等页面加载完后重试。'],
    lost: ['页面在此期间已经不在了。', '请重新打开。'],
    failed: ['出了点问题。'],
  },
);

/** Nothing, if the cause has no words of its own. */
export function explainCause({ cause, about = {} }: Trouble, language: Language): Explanation | undefined {
  const families: Partial<Explanations<Cause>>[] = FAMILIES.map((family) => family[language]);
  const words = cause && families.find((family) => cause in family)?.[cause];
  return typeof words === 'function' ? words(about) : words;
}

export function explain(trouble: Trouble, language: Language): Explanation {
  return explainCause(trouble, language) ?? BY_CODE[language][trouble.code ?? 'failed'];
}

/** The way out of it lies in the settings of the model. */
export const isAboutModel = (cause: Cause | undefined): boolean => cause !== undefined && cause in MODEL_TROUBLES.en;
