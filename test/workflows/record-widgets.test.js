// However many presses a widget took, its step gives it a value, and so works for another value too.
import { expect, test } from 'vitest';
import { isQuick } from '../support/size.js';
import { useStage } from './stage.js';

const stage = useStage();

const option = (text) => ['body *:not(option)', text];
const day = (number) => option(String(number));

/** A page, what the person does (a click, or keys), another value, and what the application then gets. */
const CASES = [
  ['react-select', [['#city'], 'Yor', option('York')], 'Leeds', 'leeds'],
  ['select2', [['.select2-selection'], option('Oak')], 'Walnut', 'walnut'],
  [
    'mui-select-multi',
    [['#days'], option('Monday'), option('Friday'), { key: 'Escape' }],
    'Tuesday, Friday',
    ['tuesday', 'friday'],
  ],
  ['jquery-ui-datepicker', [['#visit'], day(17)], '2032-04-05', '2032-04-05'],
  ['antd-select-multi', [['#channels'], ['.ant-select-item-option', 'Post'], ['h1']], 'Chat', ['chat']],
  ['antd-select-search', [['#state'], 'Kans', { key: 'Enter' }], 'Ohio', 'ohio'],
  ['antd-datepicker', [['#renewal'], day(17)], '2032-04-03', '2032-04-03'],
  [
    'antd-cascader',
    [['#workplace'], option('Japan'), option('Osaka'), option('Desk B')],
    'Japan > Osaka > Desk A',
    ['japan', 'osaka', 'desk-a'],
  ],
  ['antd-switch', [['#public']], 'yes', true],
  ['antd-radio-buttons', [option('Yearly')], 'Monthly', 'monthly'],
  ['choices', [['.choices'], option('Fiction')], 'Poetry', 'poetry'],
  ['flatpickr', [['input:not([type=hidden])'], day(17)], '2033-04-03', '2033-04-03'],
  ['headlessui-combobox', [['#fruit'], { key: 'Control+a' }, 'App', option('Apple')], 'Grape', 'Grape'],
  ['headlessui-listbox', [['#priority'], option('High')], 'Normal', 'Normal'],
  ['imask-phone', [['#mobile'], { key: 'Control+a' }, '6465550123'], '2125550199', '2125550199'],
  ['jquery-ui-autocomplete', [['#owner'], 'Tom', option('Tom Berg')], 'Tom Berg', 3],
  ['jquery-ui-selectmenu', [['.ui-selectmenu-button'], option('Large')], 'Small', 'small'],
  ['mui-autocomplete-multi', [['#skills'], option('Rust')], 'Java', ['Java']],
  ['mui-datepicker', [['[aria-label^="Choose date"]'], day(17)], '2033-04-03', '2033-04-03'],
  ['mui-select', [['[role=combobox]'], option('Team')], 'Team', 'team'],
  ['mui-slider', [['.MuiSlider-root']], '65', 65],
  ['quill', [['.ql-editor'], 'Doors open', { key: 'Enter' }, 'late'], 'Closed', 'Closed\n'],
  ['radix-select', [['#language'], ['[role=option]:nth-child(2)']], 'Turkish', 'turkish'],
  ['radix-radio', [['label', 'Window']], 'Aisle', 'aisle'],
  ['react-aria-datefield', [['[role=spinbutton]'], '04171985'], '1985-04-03', '1985-04-03'],
  ['react-datepicker', [['#departure'], day(17)], '2032-04-03', '2032-04-03'],
  ['react-select-multi', [['#toppings'], option('Olives'), ['#toppings'], option('Onion')], 'Onion', ['onion']],
  ['shoelace-select', [['#roast'], option('Medium')], 'Medium', 'medium'],
  ['tom-select', [['.ts-control'], option('Guitar')], 'Piano', 'piano'],
];

test.each(isQuick ? CASES.slice(0, 4) : CASES)('%s is one step', async (page, deeds, other, received) => {
  const { workflow } = await stage.record(`/widgets/${page}`, async (person) => {
    await person.waitFor('window.ready');
    for (const deed of deeds)
      await (Array.isArray(deed) ? person.click(...deed) : deed.key ? person.press(deed.key) : person.type(deed));
    await person.waitFor('window.changes > 0');
    await person.click('button', 'Save');
    await person.waitFor('window.submits > 0');
  });
  const told = JSON.stringify(workflow);
  expect(workflow.steps.map((step) => step.do).join(' '), told).toMatch(/^open (select|fill|check) click$/);
  await stage.replay({ [Object.keys(workflow.parameters)[0]]: other });
  expect(await stage.person.evaluate('[window.value, window.submits]'), told).toEqual([received, 1]);
});
