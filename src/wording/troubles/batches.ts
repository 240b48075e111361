import type { BatchCause } from '../../contracts/causes/batches.ts';
import { inBoth } from '../language.ts';
import type { Explanations } from './explanation.ts';

export const BATCH_TROUBLES = inBoth<Explanations<BatchCause>>({}, {});
