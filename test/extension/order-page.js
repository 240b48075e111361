/** A form with a box and a list, whose page sends again after a failure, and the workflow that fills it in. */
export function orderPage(site) {
  const url = site.page(`<button class="item">Fern</button> <button class="item">Rose</button>
    <label>Note <input id="note" value="Ring twice"></label> <label><input id="wrap" type="checkbox"> Gift wrap</label>
    <label for="sizes">Sizes</label>
    <select id="sizes" multiple><option>Small<option>Medium<option>Large, tall</select>
    <button id="add">Add</button> <p></p> <output></output>
    <script>
      let item;
      for (const button of document.querySelectorAll('.item'))
        button.onclick = () => (document.querySelector('p').textContent = item = button.textContent);
      add.onclick = async function save() {
        const chosen = [...sizes.selectedOptions].map(({ text }) => text);
        const body = JSON.stringify({ item, note: note.value, wrap: wrap.checked, sizes: chosen });
        const headers = { 'content-type': 'application/json' };
        if (!(await fetch('/lab/save', { method: 'POST', headers, body }).catch(() => {}))) return setTimeout(save, 2000);
        document.querySelector('p').textContent = 'Done: ' + item;
        document.querySelector('output').textContent = 'A-17';
      };
    </script>`);
  const workflow = {
    parameters: {
      item: { sample: 'Rose' },
      note: { sample: 'Ring twice' },
      gift_wrap: { type: 'boolean', sample: 'no' },
      sizes: { type: 'list', sample: '["Medium"]' },
    },
    steps: [
      { do: 'open', value: url },
      { do: 'click', on: 'role=button[name="{{item}}"]' },
      { do: 'fill', on: 'label="Note"', value: '{{note}}' },
      { do: 'check', on: 'label="Gift wrap"', checked: '{{gift_wrap}}' },
      { do: 'select', on: 'label="Sizes"', value: '{{sizes}}' },
      { do: 'click', on: 'role=button[name="Add"]', expect: { text: 'Done: {{item}}' } },
      { do: 'read', on: 'output', value: 'number' },
    ],
  };
  const sent = () => site.requests.filter(({ method }) => method === 'POST').map(({ body }) => JSON.parse(body));
  return { workflow, sent };
}
