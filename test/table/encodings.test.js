import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { read, refusalOf, valuesOf } from './support.js';

const NAMES = {
  'windows-1252': 'Jürgen Größe, François Lefèvre, José Muñoz, João Conceição, Søren Åberg, Zoë O’Neil',
  'windows-1250': 'Jiří Dvořák, Věra Černá, Paweł Wiśniewski, Łucja Żak, Győző Szűcs, Đurđa Babić',
  'windows-1251': 'Иван Петров, Ольга Смирнова, Сергій Шевченко, Мария Иванова',
  'windows-1253': 'Γιώργος Παπαδόπουλος, Μαρία Νικολάου, Ελένη Δημητρίου',
  'windows-1254': 'Ayşe Doğan, Barış Yıldız, İpek Çağlar, Oğuz Şahin',
  'windows-1255': 'דוד כהן, שרה לוי, משה מזרחי',
  'windows-1256': 'محمد علي, فاطمة حسن, أحمد يوسف',
  'windows-1257': 'Jānis Bērziņš, Līga Kalniņa, Rūta Žukauskienė',
  gbk: '张三, 李四, 王小明, 刘伟, 陈静, 朱镕基',
  big5: '陳怡君, 林志豪, 黃淑芬, 許功蓋',
  shift_jis: '山田太郎, 佐藤花子, タナカ, 髙橋一郎, 表ソ能',
  'euc-kr': '김철수, 이영희, 박민준, 똠방각하',
  macintosh: 'Jürgen Größe, François Lefèvre, Renée Côté',
};
const namesIn = (encoding) => NAMES[encoding].split(', ');

function encode(text, encoding) {
  const create = /^(windows|mac)/.test(encoding) ? createSinglebyteEncoder : createMultibyteEncoder;
  return create(encoding)(text);
}
const fileOf = (names, encoding) =>
  encode(`name;id\r\n${names.map((name, at) => `${name};${at}\r\n`).join('')}`, encoding);

test.each(Object.keys(NAMES))('reads %s exactly when it is named', async (encoding) => {
  const names = namesIn(encoding);
  expect((await valuesOf(fileOf(names, encoding), 'name', { encoding })).flat()).toEqual(names);
});

test('names in any code page are read exactly, or refused with the flag that reads them', async () => {
  const files = fc
    .constantFrom(...Object.keys(NAMES))
    .chain((encoding) =>
      fc.tuple(
        fc.constant(encoding),
        fc.array(fc.constantFrom(...namesIn(encoding)), { minLength: 1, maxLength: 40, size: 'max' }),
      ),
    );
  const isNeverMangled = async ([encoding, names]) => {
    await valuesOf(fileOf(names, encoding), 'name').then(
      (values) => expect(values.flat()).toEqual(names),
      ({ advice }) => expect(advice.next).toContain('--encoding'),
    );
  };
  await fc.assert(fc.asyncProperty(files, isNeverMangled), { seed: 6, numRuns: Number(process.env.RUNS ?? 200) });
});

test.each([
  ['windows-1252', ['Jürgen Größe', 'Ann Ash', 'Käthe Müller']],
  ['windows-1252', ['François Lefèvre', 'Renée Côté']],
  ['windows-1252', ['José García', 'Zoë Müller']],
  ['windows-1252', [...Array(5000).fill('Ann Ash'), 'João Conceição']],
  ['windows-1251', Array(3).fill(namesIn('windows-1251')).flat()],
  ['gbk', Array(5).fill(namesIn('gbk')).flat()],
  ['shift_jis', Array(5).fill(namesIn('shift_jis')).flat()],
])('reads a plain case of %s unasked, and says so (%#)', async (encoding, names) => {
  const { rows, notes } = await read(fileOf(names, encoding), 'name');
  expect(rows.map(({ values }) => values.name)).toEqual(names);
  expect(notes[0]).toMatch(new RegExp(`^read as ${encoding}: line \\d+ reads ".+"; --encoding changes that$`));
});

test('shows how each likely encoding reads a word', async () => {
  const said = await refusalOf(fileOf(['Ann', 'Ayşe Doğan'], 'windows-1254'), 'name');
  expect(said).toContain('with --encoding windows-1254, line 3 reads "Ayşe Doğan"');
  expect(said).toContain('with --encoding windows-1252, line 3 reads "Ayþe Doðan"');
});

test('takes the names that Windows has for its code pages, and lets a byte order mark overrule them', async () => {
  expect(await valuesOf(fileOf(['张三'], 'gbk'), 'name', { encoding: 'CP936' })).toEqual([['张三']]);
  expect(await valuesOf('\ufeffname\n张三', 'name', { encoding: 'gbk' })).toEqual([['张三']]);
});

const MIXED = Buffer.concat([Buffer.from('name\nJosé\n'), Buffer.from('René', 'latin1')]);

test.each([
  [MIXED, undefined, 'only a part of it is UTF-8: line 3 reads "Ren\ufffd"'],
  [MIXED, 'utf-8', 'it is not utf-8 throughout: line 3'],
  [fileOf(['José'], 'windows-1252'), 'shift_jis', 'it is not shift_jis throughout: line 2'],
  ['name\nJosé', 'windows-1252', 'it is UTF-8, and as windows-1252 line 2 reads "JosÃ©"'],
  [
    'name\nAda',
    'ansi',
    '--encoding names "ansi", which Surefoot cannot decode\nGive one of these: utf-8, windows-1252',
  ],
])('refuses bytes that do not fit (%#)', async (bytes, encoding, cause) => {
  expect(await refusalOf(bytes, 'name', { encoding })).toContain(cause);
});
