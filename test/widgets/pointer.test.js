import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll } from 'vitest';
import { useGallery } from './gallery.js';

const { browser, sets, refuses } = useGallery();

beforeAll(() => {
  for (const name of ['a.txt', 'b.png']) writeFileSync(join(browser.folder, name), 'hello');
});

sets([
  ...['dnd-kit', 'jquery-ui-sortable', 'sortablejs'].flatMap((page) => [
    [page, ['drag', '#outro', '#intro'], ['outro', 'intro', 'verse', 'chorus']],
    [page, ['drag', '#intro', '#chorus'], ['verse', 'chorus', 'intro', 'outro']],
  ]),
  ['ag-grid-row-button', ['click', '[aria-label="Ship SO-513"]'], ['SO-513']],
  ['antd-upload', ['upload', 'role=button[name="Choose file"]', 'a.txt'], [{ name: 'a.txt', status: 'done', size: 5 }]],
  ['react-dropzone', ['upload', '#attachments', 'a.txt'], [{ name: 'a.txt', size: 5 }]],
]);

refuses([['react-dropzone', ['upload', '#attachments', 'b.png'], 'b.png']]);
