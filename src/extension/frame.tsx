import { Bug } from 'lucide-react';
import { Component, type ReactNode, useLayoutEffect } from 'react';
import { I18nProvider } from 'react-aria-components';
import { messageOf } from '../contracts/errors.ts';
import { preferences } from '../hosts/chrome/settings.ts';
import { Button } from './components/button.tsx';
import { Empty } from './components/notice.tsx';
import { useCell } from './use-cell.ts';
import { defineWords, useLanguage } from './words.ts';

const useWords = defineWords(
  { title: 'This screen failed. Please report it as a bug.', retry: 'Try again' },
  { title: '这个界面出错了，请向我们报告。', retry: '重试' },
);

/** Gives a page the user's language and theme. */
export function Frame({ children }: { children: ReactNode }) {
  const language = useLanguage();
  const { theme } = useCell(preferences);
  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.documentElement.dataset.theme = theme;
  }, [language, theme]);
  return (
    <I18nProvider locale={language}>
      <Net>{children}</Net>
    </I18nProvider>
  );
}

/** React would answer an error in a render with a blank page. A task that is running goes on meanwhile. */
class Net extends Component<{ children: ReactNode }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    return error === undefined ? (
      this.props.children
    ) : (
      <Fallen error={error} onRetry={() => this.setState({ error: undefined })} />
    );
  }
}

function Fallen({ error, onRetry }: { error: unknown; onRetry(): void }) {
  const words = useWords();
  return (
    <main>
      <Empty icon={Bug} title={words.title}>
        <p>{messageOf(error)}</p>
        <Button onPress={onRetry}>{words.retry}</Button>
      </Empty>
    </main>
  );
}
