import { Command, Settings } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { config } from '../../hosts/chrome/settings.ts';
import { Batches } from '../batches/batches.tsx';
import { Guests } from '../bridge/guests.tsx';
import { Chat } from '../chat/chat.tsx';
import { IconButton, Spinner } from '../components/button.tsx';
import { Onboarding, welcoming } from '../onboarding/onboarding.tsx';
import { Runs } from '../runs/runs.tsx';
import { useCell } from '../use-cell.ts';
import { Workflows } from '../workflows/workflows.tsx';
import { Cancellation } from './cancellation.tsx';
import { Palette } from './palette.tsx';
import { PermissionRequest } from './permission.tsx';
import { type Route, route, TABS } from './route.ts';
import { useWords } from './words.ts';
import { working } from './work.ts';
import './panel.css';

const TAB_OF_WORK = { task: 'chat', workflow: 'workflows', batch: 'batches' };

export function Panel() {
  const words = useWords();
  const at = useCell(route);
  const { work } = useCell(working) ?? {};
  const [showsPalette, setShowsPalette] = useState(false);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setShowsPalette(true);
    };
    addEventListener('keydown', onKey, { capture: true });
    return () => removeEventListener('keydown', onKey, { capture: true });
  }, []);

  return (
    <>
      <Tabs className="panel" selectedKey={at.tab} onSelectionChange={(tab) => route.set({ tab } as Route)}>
        <header>
          <TabList aria-label={words.sections}>
            {TABS.map((tab) => (
              <Tab key={tab} id={tab}>
                {words.tabs[tab]}
                {work && TAB_OF_WORK[work] === tab && tab !== at.tab && <Spinner />}
              </Tab>
            ))}
          </TabList>
          <IconButton icon={Command} label={words.commands} onPress={() => setShowsPalette(true)} />
          <IconButton icon={Settings} label={words.options} onPress={() => chrome.runtime.openOptionsPage()} />
        </header>
        <main>
          <Cancellation />
          <Guests />
          <TabPanel key={at.tab} id={at.tab}>
            <Section at={at} />
          </TabPanel>
        </main>
      </Tabs>
      <PermissionRequest />
      {showsPalette && <Palette onClose={() => setShowsPalette(false)} />}
    </>
  );
}

function Section({ at }: { at: Route }) {
  const { model } = useCell(config);
  const isWelcoming = useCell(welcoming) !== undefined;
  switch (at.tab) {
    case 'chat':
      return model && !isWelcoming ? <Chat at={at} /> : <Onboarding />;
    case 'runs':
      return <Runs at={at} />;
    case 'workflows':
      return <Workflows at={at} />;
    case 'batches':
      return <Batches at={at} />;
  }
}
