import type { Tool } from '../tool.ts';
import { pageScreenshot } from './screenshot.ts';

export const READING_TOOLS: Tool[] = [pageScreenshot];
