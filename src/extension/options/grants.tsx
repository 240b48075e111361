// What the user has allowed, and can take back.
import { useEffect, useState } from 'react';
import type { OptionalPermission } from '../../hosts/chrome/service.ts';
import { approvals } from '../../hosts/chrome/settings.ts';
import { Technical } from '../components/technical.tsx';
import { Time } from '../components/time.tsx';
import { useCell } from '../use-cell.ts';
import { hostOf, nameInLabel } from './labels.ts';
import { Item, Items } from './parts.tsx';
import { useWords as useRecordWords, wordFor } from './record-words.ts';
import { useWords } from './words.ts';

const revoke = (id: string) =>
  approvals.update((now) => ({ approvals: now.approvals.filter((each) => each.id !== id) }));

export function Approvals() {
  const words = useWords().approvals;
  const { risks, otherRisk, unnamed } = useRecordWords();
  return (
    <Items none={words.none}>
      {useCell(approvals).approvals.map(({ id, subject, origin, does, beside, time }) => {
        const name = nameInLabel(subject);
        const parts = [hostOf(origin), wordFor(risks, does) ?? otherRisk, beside];
        return (
          <Item
            key={id}
            title={name ?? unnamed}
            detail={
              <>
                {parts.filter(Boolean).join(' · ')} · <Time at={time} />
              </>
            }
            removal={words.revoke(name ?? unnamed)}
            onRemove={() => revoke(id)}
          >
            {!name && <Technical lines={[subject]} />}
          </Item>
        );
      })}
    </Items>
  );
}

export function Permissions() {
  const words = useWords().permissions;
  const [granted, setGranted] = useState<string[]>([]);
  useEffect(() => {
    const read = () => void chrome.permissions.getAll().then(({ permissions = [] }) => setGranted(permissions));
    const events = [chrome.permissions.onAdded, chrome.permissions.onRemoved];
    for (const event of events) event.addListener(read);
    read();
    return () => {
      for (const event of events) event.removeListener(read);
    };
  }, []);
  const held = (Object.keys(words.kinds) as OptionalPermission[]).filter((each) => granted.includes(each));
  return (
    <Items none={words.none}>
      {held.map((permission) => (
        <Item
          key={permission}
          {...words.kinds[permission]}
          removal={words.takeBack(words.kinds[permission].title)}
          onRemove={() => chrome.permissions.remove({ permissions: [permission] })}
        />
      ))}
    </Items>
  );
}
