// The virtual passkeys of a named profile. Any other browser forgets its own when it ends.
import { join } from 'node:path';
import { z } from 'zod';
import { type Passkey, Passkeys } from '../../driver/tab/passkeys.ts';
import { StoredFile } from './stored.ts';

const schema = z.strictObject({
  passkeys: z.array(z.looseObject({ credentialId: z.string(), privateKey: z.string() })).default([]),
});

export function passkeysIn(profileFolder: string | undefined): Passkeys {
  if (!profileFolder) return new Passkeys([], () => undefined);
  const file = new StoredFile(join(profileFolder, 'passkeys.json'), schema, 'Mend the file, or move it away.');
  const save = (passkeys: Passkey[]) => file.update(() => ({ passkeys: passkeys.map((each) => ({ ...each })) }));
  return new Passkeys(file.read().passkeys as unknown as Passkey[], save);
}
