export { reportCsv } from './csv.ts';
export { reportHtml } from './page.ts';
