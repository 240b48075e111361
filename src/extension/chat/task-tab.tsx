import { AppWindow } from 'lucide-react';
import { useEffect, useState } from 'react';
import { unawaited } from '../../contracts/unawaited.ts';
import { tabOf } from '../../hosts/chrome/debugger.ts';
import { Button } from '../components/button.tsx';
import { useWords } from './composer-words.ts';

/** Says which tab a task is in. Once it has ended, that matters only to a user who is elsewhere. */
export function TaskTab({ tabId, isRunning }: { tabId: number | undefined; isRunning: boolean }) {
  const words = useWords();
  const tab = useTab(tabId);
  if (!tab || (tab.active && !isRunning)) return null;
  const title = tab.title || tab.url || '';
  return (
    <div className="strip">
      <AppWindow />
      <span className="clipped grow" title={title}>
        {isRunning ? words.worksIn(title) : words.workedIn(title)}
      </span>
      <Button look="ghost" onPress={() => unawaited(show(tab))}>
        {words.showTab}
      </Button>
    </div>
  );
}

async function show({ id, windowId }: chrome.tabs.Tab): Promise<void> {
  await chrome.tabs.update(id, { active: true });
  await chrome.windows.update(windowId, { focused: true });
}

function useTab(tabId: number | undefined): chrome.tabs.Tab | undefined {
  const [tab, setTab] = useState<chrome.tabs.Tab>();
  useEffect(() => {
    const read = () => void tabOf(tabId).then(setTab);
    const events = [chrome.tabs.onUpdated, chrome.tabs.onActivated, chrome.tabs.onRemoved, chrome.tabs.onAttached];
    for (const event of events) event.addListener(read);
    read();
    return () => {
      for (const event of events) event.removeListener(read);
    };
  }, [tabId]);
  return tab?.id === tabId ? tab : undefined;
}
