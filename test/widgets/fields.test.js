import { useGallery } from './gallery.js';

const { sets, leavesAlone, refuses } = useGallery();

sets([
  ['ace', ['fill', '#script', 'go(1);\nstop();'], 'go(1);\nstop();'],
  ['codemirror', ['fill', '#rules', 'x = (1)\ny = 2'], 'x = (1)\ny = 2'],
  ['ace', ['fill', '#script', 'if (a) {\n\tgo([\n  1]);\n}\nstop();'], 'if (a) {\n\tgo([\n  1]);\n}\nstop();'],
  ['codemirror', ['fill', '#rules', 'a:\n  b: [1\n\nc: 2'], 'a:\n  b: [1\n\nc: 2'],
  ['quill', ['fill', '#announcement', 'Doors open late.\nSorry!'], 'Doors open late.\nSorry!\n'],
  ['tiptap', ['fill', '#notes', 'One\nTwo'], 'One\nTwo'],
  ['imask-phone', ['fill', '#mobile', '6465550123'], '6465550123'],
  ['antd-number', ['fill', '#budget', '2500.50'], 2500.5],
  ['react-aria-numberfield', ['fill', '#weight', '1250.5'], 1250.5],
  ['antd-otp', ['fill', '#code', '482913'], '482913'],
  ['digit-boxes', ['fill', '#code input:first-of-type', '082913'], '082913'],
  ['ag-grid-edit', ['fill', 'role=gridcell[name="14"]', '18'], { Atrium: 80, Library: 18, Studio: 26 }],
  ['tabulator-edit', ['fill', 'text=31', '35'], { Apollo: 12, Borealis: 35, Cygnus: 7 }],

  ['antd-slider', ['fill', '#volume', '72'], 72],
  ['mui-slider', ['fill', '#brightness', '65'], 65],
  ['nouislider', ['fill', '#price', '50'], 50],
  ['radix-slider', ['fill', '#opacity', '90'], 90],

  ['antd-switch', ['check', '#public'], true],
  ['mui-switch', ['uncheck', 'label=Automatic updates'], { backups: false, updates: false }],
  ['radix-checkbox', ['check', 'label=Gift wrap'], true],
  ['radix-switch', ['check', '#captions'], true],
  ['shoelace-switch', ['check', '#autoplay'], true],
  ['antd-radio-buttons', ['select', '#period', 'Yearly'], 'yearly'],
  ['mui-radio', ['select', '#shipping', 'Express'], 'express'],
  ['radix-radio', ['check', 'label=Window'], 'window'],
]);

leavesAlone([
  ['antd-slider', ['fill', '#volume', '30']],
  ['mui-switch', ['check', '#updates']],
]);

refuses([
  ['antd-number', ['fill', '#budget', '9000'], '0..5000'],
  ['antd-otp', ['fill', '#code', '4829'], 'has 6 boxes'],
  ['jquery-ui-slider', ['fill', '#radius .ui-slider-handle', '20'], 'does not tell its value'],
  ['mui-radio', ['select', '#shipping', 'Overnight'], 'disabled'],
  ['mui-slider', ['fill', '#brightness', '63'], 'steps of 5'],
  ['radix-slider', ['fill', '#opacity', '95'], 'steps of 10'],
]);
