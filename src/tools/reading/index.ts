import type { Tool } from '../tool.ts';
import { pageElement } from './element.ts';
import { pageExtract } from './extract.ts';
import { pageHtml } from './html.ts';
import { pagePdf } from './pdf.ts';
import { pagePick } from './pick.ts';
import { pageScreenshot } from './screenshot.ts';
import { pageText } from './text.ts';

export const READING_TOOLS: Tool[] = [pageText, pageExtract, pageScreenshot, pageHtml, pageElement, pagePdf, pagePick];
