export { reportCsv } from './csv.ts';
export { reportHtml } from './page.ts';
export type { Report } from './report.ts';
