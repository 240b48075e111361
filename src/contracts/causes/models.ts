/** Why a model gave no reply. */
export type ModelCause =
  | 'wrong-key'
  | 'no-key'
  | 'no-quota'
  | 'model-forbidden'
  | 'model-unreachable'
  | 'model-unknown'
  | 'model-silent'
  /** It is overloaded or at its rate limit, and may answer later. */
  | 'model-busy'
  | 'model-declined'
  | 'not-a-model';

/** Why a run ended before its model said that it was done, or did not make one of the model's calls. */
export type RunCause = 'skipped' | 'must-look' | 'gave-up' | 'model-asks' | 'model-stuck' | 'over-limit';
