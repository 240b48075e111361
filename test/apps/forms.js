// How a plant is created and changed in each application, for the batches and for the exported tests.

/** The steps that fill a plant's form, whose fields have these targets. An update leaves the code alone. */
const filling =
  (targets) =>
  ({ name, code, inStock, seasons, sownOn }, isNew) => [
    ['fill', targets.name, name],
    ...(isNew ? [['fill', targets.code, code]] : []),
    [inStock ? 'check' : 'uncheck', targets.inStock],
    ['select', targets.seasons, ...seasons],
    ['fill', targets.sownOn, sownOn],
  ];

const LABELS = {
  name: 'label=Name',
  code: 'label=Code',
  inStock: 'label=In stock',
  seasons: 'label=Seasons',
  sownOn: 'label=Sown on',
};

const save = 'role=button[name="Save"]';
const list = (origin) => `${origin}/_/#/collections?collection=plants`;

export const DJANGO = {
  fill: filling(LABELS),
  create: { open: (origin) => [['open', `${origin}/admin/shop/plant/add/`]], save },
  change: {
    open: (origin, code) => [
      ['open', `${origin}/admin/shop/plant/?q=${code}`],
      ['click', '#result_list tbody th a'],
    ],
    save,
  },
};

export const POCKETBASE = {
  atTime: ' 09:30:00',
  fill: filling({
    name: 'role=textbox[name="name"]',
    code: 'role=textbox[name="code"]',
    inStock: 'label=in_stock',
    seasons: 'label=seasons',
    sownOn: 'label=sown_on',
  }),
  create: {
    open: (origin) => [
      ['open', list(origin)],
      ['click', '.page-header >> text=New record'],
    ],
    save: 'role=button[name="Create"]',
  },
  change: {
    open: (origin, code) => [
      ['open', `${list(origin)}&filter=${code}`],
      ['click', `role=row[in="${code}"]`],
    ],
    save: 'role=button[name="Save changes"]',
  },
};

export const FLASK_ADMIN = {
  fill: filling(LABELS),
  create: { open: (origin) => [['open', `${origin}/admin/plant/new/`]], save },
  change: {
    open: (origin, code) => [
      ['open', `${origin}/admin/plant/?search=${code}`],
      ['click', 'role=link[name="Edit Record"]'],
    ],
    save,
  },
};
