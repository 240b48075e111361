import { CHROME_TOOLS } from '../../hosts/chrome/tools/index.ts';
import { defineWords } from '../words.ts';

const useTitles = defineWords(
  {
    'tool.page_act': 'Act on the page',
    'tool.page_read': 'Read the page',
    'tool.page_wait': 'Wait',
    'tool.page_eval': 'Run a script',
    'tool.page_text': 'Read the text',
    'tool.page_extract': 'Extract records',
    'tool.page_screenshot': 'Take a screenshot',
    'tool.browser_tabs': 'Tabs',
    'tool.browser_history': 'Search the history',
    'tool.browser_bookmarks': 'Bookmarks',
    'tool.browser_downloads': 'Downloads',
  },
  {
    'tool.page_act': '操作页面',
    'tool.page_read': '查看页面',
    'tool.page_wait': '等待',
    'tool.page_eval': '运行脚本',
    'tool.page_text': '读取正文',
    'tool.page_extract': '提取记录',
    'tool.page_screenshot': '截图',
    'tool.browser_tabs': '标签页',
    'tool.browser_history': '搜索浏览记录',
    'tool.browser_bookmarks': '书签',
    'tool.browser_downloads': '下载',
  },
);

/** An MCP server's tool goes by its id. */
export function useToolTitle(id: string): string {
  const titles: Record<string, string | undefined> = useTitles();
  return titles[CHROME_TOOLS.find((tool) => tool.id === id)?.titleKey ?? ''] ?? id;
}
