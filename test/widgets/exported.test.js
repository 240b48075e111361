// Each widget is set once and saved. Its exported test then gives it another value, which the server must receive.
import { expect, test } from 'vitest';
import { serveWidgets } from '../../fixtures/widgets/serve.js';
import { all, impatient, runTests } from '../support/playwright.js';
import { serve } from '../support/server.js';
import { isQuick } from '../support/size.js';
import { useFlows } from '../workflows/flows.js';

/** The page, the sample's command, the test's value, and what the application must then have. */
const QUICK = [
  ['react-select-multi', ['select', '#toppings', 'Olives', 'Onion'], 'Onion, Basil', ['onion', 'basil']],
  ['select2-ajax', ['select', '#reviewer', 'Tom Berg'], 'Yusuf Kaya', '5'],
  ['flatpickr', ['fill', '#pickup', '2032-04-03'], '2031-12-24', '2031-12-24'],
];
const OTHERS = [
  [
    'antd-cascader',
    ['select', '#workplace', 'Japan > Osaka > Desk B'],
    'Japan > Osaka > Desk A',
    ['japan', 'osaka', 'desk-a'],
  ],
  ['antd-select-multi', ['select', '#channels', 'Email', 'Chat'], 'Post, Phone', ['post', 'phone']],
  ['antd-select-search', ['select', '#state', 'Kansas'], 'Arkansas', 'arkansas'],
  ['antd-select-virtual', ['select', '#locker', 'Locker 137'], 'Locker 212', 'locker-212'],
  ['choices', ['select', '#genre', 'Fiction'], 'Poetry', 'poetry'],
  ['headlessui-combobox', ['select', '#fruit', 'Apple'], 'Pineapple', 'Pineapple'],
  ['headlessui-listbox', ['select', '#priority', 'High'], 'Low', 'Low'],
  ['jquery-ui-autocomplete', ['select', '#owner', 'Tom Berg'], 'Ines Duarte', 1],
  ['jquery-ui-selectmenu', ['select', '#size', 'Large'], 'Small', 'small'],
  [
    'mui-autocomplete-async',
    ['select', 'label=Vendor', 'Harbor Foods'],
    'Quarry Glass',
    { id: 5, name: 'Quarry Glass' },
  ],
  ['mui-autocomplete-multi', ['select', '#skills', 'Go', 'Java'], 'Java, Rust', ['Java', 'Rust']],
  ['mui-select', ['select', 'label=Plan', 'Team'], 'Team Plus', 'team-plus'],
  ['mui-select-multi', ['select', '#days', 'Monday', 'Friday'], 'Tuesday, Thursday', ['tuesday', 'thursday']],
  ['radix-select', ['select', '#language', 'Turkish'], 'Czech', 'czech'],
  ['react-select', ['select', '#city', 'York'], 'New York', 'new-york'],
  ['select2', ['select', '#material', 'Oak'], 'Walnut', 'walnut'],
  ['shoelace-select', ['select', '#roast', 'Medium'], 'Medium dark', 'medium-dark'],
  ['tom-select', ['select', '#instrument', 'Guitar'], 'Bass guitar', 'bass-guitar'],
  ['antd-datepicker', ['fill', '#renewal', '2032-04-03'], '2029-11-05', '2029-11-05'],
  ['jquery-ui-datepicker', ['fill', '#visit', '2032-04-03'], '2031-12-24', '2031-12-24'],
  ['react-datepicker', ['fill', '#departure', '2032-04-03'], '2031-12-24', '2031-12-24'],
  ['mui-datepicker', ['fill', '.MuiPickersInputBase-root', '2033-04-03'], '2031-12-24', '2031-12-24'],
  ['react-aria-datefield', ['fill', '#birth', '1985-04-03'], '1979-12-24', '1979-12-24'],
  ['antd-timepicker', ['fill', '#alarm', '14:45'], '09:15', '09:15'],
  ['ace', ['fill', '#script', 'go(1);\nstop();'], 'if (a) {\n\tgo([\n  1]);\n}', 'if (a) {\n\tgo([\n  1]);\n}'],
  ['codemirror', ['fill', '#rules', 'x = (1)\ny = 2'], 'a:\n  b: [1', 'a:\n  b: [1'],
  ['quill', ['fill', '#announcement', 'Doors open late.'], 'Closed today.', 'Closed today.\n'],
  ['imask-phone', ['fill', '#mobile', '6465550123'], '2125550199', '2125550199'],
  ['antd-number', ['fill', '#budget', '2500.5'], '1200', 1200],
  ['antd-slider', ['fill', '#volume', '42'], '21', 21],
  ['mui-slider', ['fill', '#brightness', '65'], '80', 80],
  ['antd-radio-buttons', ['select', '#period', 'Yearly'], 'Weekly', 'weekly'],
  ['mui-radio', ['select', '#shipping', 'Express'], 'Standard', 'standard'],
  ['mui-switch', ['check', 'label=Automatic updates'], 'no', { backups: false, updates: false }],
  ['radix-checkbox', ['check', 'label=Gift wrap'], 'yes', true],
  ['shoelace-switch', ['check', '#autoplay'], 'yes', true],
];
/** Each group has a run of Playwright's to itself. */
const GROUP = 6;
const groupsOf = (rows) => (rows.length > 0 ? [rows.slice(0, GROUP), ...groupsOf(rows.slice(GROUP))] : []);
const GROUPS = groupsOf(isQuick ? QUICK : [...QUICK, ...OTHERS]);

/** A form around the widget. Like many, it shows the new order as soon as the server says yes. */
const formFor = (widget, orders) => `<html lang="en"><link rel="stylesheet" href="/widgets/${widget}.css">
  <body style="font: 16px sans-serif; margin: 24px 40px; max-width: 640px">
  <table id="orders"><tr><th>Order${orders.map(({ reference }) => `<tr><td>${reference}`).join('')}</table>
  <form><p><label>Reference <input id="reference"></label></p><div id="widget"></div><p><button id="save">Save</button></form>
  <script src="/widgets/${widget}.js"></script>
  <script>
    save.onclick = async () => {
      const body = JSON.stringify({ reference: reference.value, value: window.value });
      if ((await fetch('/orders/${widget}', { method: 'POST', body })).ok)
        orders.insertRow().insertCell().textContent = reference.value;
    };
  </script>`;

async function startOrders() {
  const shop = { orders: [], dropped: [], drops: false };
  const site = await serve(async ({ method, path, body, request, response }) => {
    if (path.startsWith('/widgets/')) return void (await serveWidgets(request, response));
    const widget = path.split('/').at(-1);
    if (method === 'GET')
      return formFor(
        widget,
        shop.orders.filter((order) => order.widget === widget),
      );
    shop[shop.drops ? 'dropped' : 'orders'].push({ widget, ...JSON.parse(body) });
    return { saved: true };
  });
  return Object.assign(shop, site);
}

const flows = useFlows();

async function exported({ origin }, [widget, [verb, target, ...values], value]) {
  await flows.must('open', `${origin}/form/${widget}`);
  await flows.must('fill', 'label=Reference', 'First order');
  await flows.must(verb, target, ...values);
  await flows.must('click', '#save', '--expect-text', 'First order');
  await flows.save({ reference: 'First order', value: verb === 'check' ? 'yes' : values.join(', ') }, '--replace');
  const { stdout } = await flows.cli.must('workflow', 'export', 'flow', '--playwright', '--param', `value=${value}`);
  return stdout;
}

for (const rows of GROUPS) {
  const names = rows.map(([widget]) => widget).join(', ');

  test(`${names}: the parameter picks, and a dropped write fails`, { timeout: 600_000 }, async () => {
    const shop = await startOrders();
    const sources = {};
    for (const row of rows) sources[row[0]] = await exported(shop, row);
    const valuesIn = (orders) => Object.fromEntries(orders.map(({ widget, value }) => [widget, value]));
    const wanted = Object.fromEntries(rows.map(([widget, , , value]) => [widget, value]));

    expect(await runTests(sources)).toEqual(all(sources, 'passed'));
    expect(valuesIn(shop.orders.slice(rows.length))).toEqual(wanted);

    shop.drops = true;
    const brief = Object.fromEntries(Object.entries(sources).map(([widget, source]) => [widget, impatient(source)]));
    expect(await runTests(brief)).toEqual(all(sources, 'not stored'));
    expect(valuesIn(shop.dropped)).toEqual(wanted);
  });
}
