// Zod must be told before its first schema that an extension has no `eval`, so this is imported first.
import { z } from 'zod';

z.config({ jitless: true });
