// A site that keeps plants, with a form for each, and the sample that a workflow learns from it.
import { redirect, serve } from '../support/server.js';

const SEASONS = ['Spring', 'Summer', 'Autumn'];

const formFor = ({ name = '', stock = true, seasons = [], day = '', time = '' } = {}) => `<form method="post">
  <label>Name <input name="name" value="${name}"></label>
  <label><input type="checkbox" name="stock" ${stock ? 'checked' : ''}> In stock</label>
  <label><input type="checkbox" name="rare"> Rare</label>
  <label>Seasons <select name="seasons" multiple>
    ${SEASONS.map((each) => `<option ${seasons.includes(each) ? 'selected' : ''}>${each}`).join('')}</select></label>
  <label>Day <input name="day" value="${day}"></label> <label>Hour <input name="time" value="${time}"></label>
  <button>Save</button></form>`;

function listOf(plants, page) {
  const rows = plants.map(
    ({ name }, at) => `<tr><td class="no">No. ${at + 1}<td><a href="/plants/${at + 1}">${name}</a>`,
  );
  const link = (label, to) => `<a href="/plants?page=${to}">${label}</a>`;
  const next =
    rows.length > page * 3 ? `<nav>${link('&gt;', page + 1)} ${link('»', Math.ceil(rows.length / 3))}</nav>` : '';
  return `<table><tr><th>Number<th>Name${rows.slice(page * 3 - 3, page * 3).join('')}</table>${next}`;
}

/** `shop.first` may answer a request in the shop's place. `store` then stores what it posted. */
export async function startShop() {
  const shop = { plants: [], first: () => undefined };
  const site = await serve(async (given) => {
    const { method, path, query, body, response } = given;
    const at = Number(path.split('/')[2]) - 1;
    const store = () => {
      const form = new URLSearchParams(body);
      const [name, day, time] = ['name', 'day', 'time'].map((field) => form.get(field));
      const plant = { name, stock: form.has('stock'), seasons: form.getAll('seasons'), day, time };
      shop.plants[Number.isNaN(at) ? shop.plants.length : at] = plant;
    };
    const answer = await shop.first({ ...given, store });
    if (answer) return answer;
    if (method === 'GET')
      return path === '/plants' ? listOf(shop.plants, Number(query.page ?? 1)) : formFor(shop.plants[at]);
    store();
    return redirect(response, '/plants');
  });
  return Object.assign(shop, site, { names: () => shop.plants.map(({ name }) => name) });
}

/** Saves `flow`, which adds a plant by its name. */
export async function learnToAdd(flows, shop, ...more) {
  await flows.must('open', `${shop.origin}/plants/new`);
  await flows.must('fill', 'label=Name', 'Sample fern');
  await flows.must('click', 'text=Save', '--expect-text', 'Sample fern');
  for (const step of more) await flows.must(...step);
  return flows.save({ name: 'Sample fern' });
}
