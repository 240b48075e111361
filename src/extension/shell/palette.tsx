import {
  ArrowRight,
  History,
  Languages,
  type LucideIcon,
  MessageSquare,
  Plus,
  Repeat,
  Settings,
  Square,
  SunMoon,
} from 'lucide-react';
import { Autocomplete, Input, Menu, MenuItem, TextField, useFilter } from 'react-aria-components';
import { listChats } from '../../hosts/chrome/chats.ts';
import { preferences } from '../../hosts/chrome/settings.ts';
import { workflows } from '../../hosts/chrome/workflows.ts';
import { openChat, startChat } from '../chat/conversation.ts';
import { Dialog } from '../components/dialog.tsx';
import { useCommonWords } from '../components/words.ts';
import { useLoaded } from '../use-action.ts';
import { useCell } from '../use-cell.ts';
import { useLanguage } from '../words.ts';
import { route, TABS } from './route.ts';
import { useWords } from './words.ts';
import { working } from './work.ts';
import '../components/fields.css';

const MAX_CHATS = 50;

type Command = [icon: LucideIcon, label: string, run: () => unknown];

export function Palette({ onClose }: { onClose(): void }) {
  const words = useWords();
  const { contains } = useFilter({ sensitivity: 'base' });
  const commands = useCommands().map(([Icon, label, run], id) => ({ id, Icon, label, run }));
  return (
    <Dialog title={words.commands} hidesTitle onClose={onClose}>
      <Autocomplete filter={contains}>
        <TextField className="palette-search" aria-label={words.search} autoFocus>
          <Input className="input" placeholder={words.search} />
        </TextField>
        <Menu
          className="palette"
          aria-label={words.commands}
          items={commands}
          onAction={onClose}
          renderEmptyState={() => <p className="quiet">{words.nothingFound}</p>}
        >
          {({ Icon, label, run }) => (
            <MenuItem className="option" textValue={label} onAction={run}>
              <Icon />
              <span className="clipped">{label}</span>
            </MenuItem>
          )}
        </Menu>
      </Autocomplete>
    </Dialog>
  );
}

function useCommands(): Command[] {
  const words = useWords();
  const { stop } = useCommonWords();
  const running = useCell(working);
  const { theme } = useCell(preferences);
  const language = useLanguage() === 'en' ? 'zh-CN' : 'en';
  const { result: chats = [] } = useLoaded(listChats);
  const { result: names = [] } = useLoaded(workflows.names);
  const prefer = (change: Partial<ReturnType<typeof preferences.get>>) => () =>
    preferences.update((old) => ({ ...old, ...change }));
  const mayLeaveChat = running?.work !== 'task';
  const commands: (Command | false | undefined)[] = [
    running && [Square, stop, running.stop],
    mayLeaveChat && [Plus, words.newChat, startChat],
    mayLeaveChat && [History, words.pastChats, () => route.set({ tab: 'chat', history: true })],
    ...TABS.map((tab): Command => [ArrowRight, words.goTo(words.tabs[tab]), () => route.set({ tab })]),
    [Settings, words.options, () => chrome.runtime.openOptionsPage()],
    ...(['light', 'dark', 'auto'] as const).map(
      (other): Command | false => other !== theme && [SunMoon, words.themes[other], prefer({ theme: other })],
    ),
    [Languages, words.otherLanguage, prefer({ language })],
    ...names.map(
      (name): Command => [Repeat, words.runWorkflow(name), () => route.set({ tab: 'workflows', name, run: true })],
    ),
    ...chats
      .slice(0, MAX_CHATS)
      .map(({ id, runs }): Command | false => mayLeaveChat && [MessageSquare, runs[0]?.task ?? id, () => openChat(id)]),
  ];
  return commands.filter((command) => Array.isArray(command));
}
