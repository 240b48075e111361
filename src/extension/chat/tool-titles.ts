import { CHROME_TOOLS } from '../../hosts/chrome/tools/index.ts';
import { defineWords } from '../words.ts';

const useTitles = defineWords(
  {
    page_act: 'Act on the page',
    page_read: 'Read the page',
    page_wait: 'Wait',
    page_eval: 'Run a script',
    page_text: 'Read the text',
    page_extract: 'Extract records',
    page_screenshot: 'Take a screenshot',
    browser_tabs: 'Tabs',
    browser_history: 'Search the history',
    browser_bookmarks: 'Bookmarks',
    browser_downloads: 'Downloads',
  },
  {
    page_act: '操作页面',
    page_read: '查看页面',
    page_wait: '等待',
    page_eval: '运行脚本',
    page_text: '读取正文',
    page_extract: '提取记录',
    page_screenshot: '截图',
    browser_tabs: '标签页',
    browser_history: '搜索浏览记录',
    browser_bookmarks: '书签',
    browser_downloads: '下载',
  },
);

/** A tool of ours with no title above is titled by its id, as in "Page links". An MCP server's keeps its id. */
export function useToolTitle(id: string): string {
  const titles: Record<string, string | undefined> = useTitles();
  if (Object.hasOwn(titles, id)) return titles[id] as string;
  const isOurs = CHROME_TOOLS.some((tool) => tool.id === id);
  return isOurs ? id.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase()) : id;
}
