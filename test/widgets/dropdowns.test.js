import { useGallery } from './gallery.js';

const { sets, leavesAlone, refuses } = useGallery();

// Most of these lists hold a longer label that contains the wanted one, and comes first.
sets([
  ['antd-cascader', ['select', '#workplace', 'Japan > Osaka > Desk B'], ['japan', 'osaka', 'desk-b']],
  ['antd-select-multi', ['select', '#channels', 'Email', 'Chat'], ['email', 'chat']],
  ['antd-select-search', ['select', '#state', 'Kansas'], 'kansas'],
  ['antd-select-virtual', ['select', '#locker', 'Locker 437'], 'locker-437'],
  ['choices', ['select', '#genre', 'Fiction'], 'fiction'],
  ['choices', ['select', '.choices', 'Fiction'], 'fiction'],
  ['headlessui-combobox', ['select', '#fruit', 'Apple'], 'Apple'],
  ['headlessui-listbox', ['select', '#priority', 'High'], 'High'],
  ['jquery-ui-autocomplete', ['select', '#owner', 'Tom Berg'], 3],
  ['jquery-ui-selectmenu', ['select', '#size', 'Large'], 'large'],
  ['jquery-ui-selectmenu', ['select', '#size-button', 'Large'], 'large'],
  ['mui-autocomplete-async', ['select', 'label=Vendor', 'Harbor Foods'], { id: 3, name: 'Harbor Foods' }],
  ['mui-autocomplete-multi', ['select', '#skills', 'Go', 'Java'], ['Go', 'Java']],
  ['mui-select', ['select', 'label=Plan', 'Team'], 'team'],
  ['mui-select', ['fill', '#plan', 'Team'], 'team'],
  ['mui-select-multi', ['select', '#days', 'Monday', 'Friday'], ['monday', 'friday']],
  ['radix-select', ['select', '#language', 'Turkish'], 'turkish'],
  ['react-select', ['select', '#city', 'York'], 'york'],
  ['react-select-async', ['select', '#airport', 'London'], 'london'],
  ['react-select-multi', ['select', '#toppings', 'Olives', 'Onion'], ['olives', 'onion']],
  ['react-select-multi', ['select', '#toppings', 'Basil'], ['basil']],
  ['select2', ['select', '#material', 'Oak'], 'oak'],
  ['select2', ['select', '.select2-selection', 'Oak'], 'oak'],
  ['select2-ajax', ['select', '#reviewer', 'Tom Berg'], '3'],
  ['shoelace-select', ['select', '#roast', 'Medium'], 'medium'],
  ['tom-select', ['select', '#instrument', 'Guitar'], 'guitar'],
  ['tom-select', ['select', '.ts-control', 'Guitar'], 'guitar'],
]);

leavesAlone([
  ['antd-select-multi', ['select', '#channels', 'Phone', 'Email']],
  ['headlessui-combobox', ['select', '#fruit', 'Mango']],
  ['mui-select-multi', ['select', '#days', 'Monday', 'Tuesday']],
  ['select2', ['select', '#material', 'Birch']],
]);

refuses([
  ['antd-cascader', ['select', '#workplace', 'Japan > Atlantis > Desk B'], '"Osaka"'],
  ['antd-select-multi', ['select', '#channels', 'Chat', 'Pigeon'], '"Post"'],
  ['headlessui-combobox', ['select', '#fruit', 'Turnip'], '"Apple"'],
  ['headlessui-listbox', ['select', '#priority', 'Critical'], 'disabled'],
  ['headlessui-listbox', ['select', '#priority', 'Low', 'High'], 'takes one value'],
  ['mui-autocomplete-async', ['select', '#vendor', 'Harbor'], '"Harbor Foods"'],
  ['mui-select', ['select', '#plan', 'Enterprise'], 'disabled'],
  ['react-select', ['select', '#city', 'Atlantis'], '"York"'],
  ['select2', ['select', '#material', 'Steel'], '"Oak"'],
  ['shoelace-select', ['select', '#roast', 'Dark'], 'disabled'],
]);
