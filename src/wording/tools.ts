import { inBoth, type Language } from './language.ts';

const TITLES = inBoth<Record<string, string>>(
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

/** Nothing for a tool that the panel does not offer, such as an MCP server's, which goes by its id. */
export function titleOfTool(id: string, language: Language): string | undefined {
  return Object.hasOwn(TITLES[language], id) ? TITLES[language][id] : undefined;
}
