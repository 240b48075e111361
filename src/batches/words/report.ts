import { inBoth } from '../../wording/language.ts';

const figure = (count: number) => count.toLocaleString('en');
const rows = (count: number) => `${figure(count)} ${count === 1 ? 'row' : 'rows'}`;

export const REPORT_WORDS = inBoth(
  {
    figure,
    title: 'Surefoot report',
    done: (workflow: string, done: number, all: number) => `${workflow}: ${figure(done)} of ${rows(all)} done`,
    needing: (count: number) => `, ${figure(count)} ${count === 1 ? 'needs' : 'need'} attention`,
    all: 'All',
    attention: 'Need attention',
    missing: (count: number) => `The lookup did not find ${rows(count)} that went through. Check the site.`,
    line: 'Line',
    status: 'Status',
    onSite: 'The lookup finds it on the site.',
    notOnSite: 'The lookup does not find it.',
    edited: (names: string[]) => `Changed in the file since it was sent: ${names.join(', ')}. The change is not sent.`,
    technical: 'Technical details',
  },
  {
    figure,
    title: 'Surefoot 报告',
    done: (workflow, done, all) => `${workflow}：已完成 ${figure(done)} 行，共 ${figure(all)} 行`,
    needing: (count) => `，${figure(count)} 行需要处理`,
    all: '全部',
    attention: '需要处理',
    missing: (count) => `有 ${figure(count)} 行已发送，但查询没有找到。请到网站上查看。`,
    line: '行号',
    status: '状态',
    onSite: '查询在网站上找到了它。',
    notOnSite: '查询没有找到它。',
    edited: (names) => `发送之后在文件中改过：${names.join('、')}。这项改动不会发送。`,
    technical: '技术细节',
  },
);
