import { Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RunEnding } from '../../agent/events.ts';
import type { Account } from '../../wording/account.ts';
import { isAboutModel } from '../../wording/troubles/index.ts';
import { Badge } from '../components/badge.tsx';
import { Button } from '../components/button.tsx';
import { AccountView } from '../components/outcome.tsx';
import { Technical } from '../components/technical.tsx';
import { useLanguage } from '../words.ts';
import { useWords } from './transcript-words.ts';

/** What the evidence says of a run, whatever the model said. */
export function EndingCard({
  ending,
  account,
  children,
}: {
  ending: RunEnding;
  account: Account;
  children: ReactNode;
}) {
  const words = useWords();
  const { status, reason, cause, evidence, doubts, steps, ms, usage } = ending;
  const tokens = (usage.input + usage.output).toLocaleString(useLanguage());
  const lines = [
    `${status}: ${reason}`,
    ...doubts.map((doubt) => `- ${doubt}`),
    ...evidence.map((each) => `+ ${each}`),
  ];
  return (
    <section className={`ending stack ${account.tone}`} aria-label={account.label}>
      <p>
        <Badge tone={account.tone}>{account.label}</Badge>
      </p>
      <AccountView account={account} />
      {isAboutModel(cause) && (
        <Button icon={Settings} onPress={() => chrome.runtime.openOptionsPage()}>
          {words.openOptions}
        </Button>
      )}
      <Technical lines={[...new Set(lines), words.cost(steps, (ms / 1000).toFixed(1), tokens)]} />
      {children}
    </section>
  );
}
