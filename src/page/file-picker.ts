// Runs in the page's own world, for one upload. The protocol cannot answer `showOpenFilePicker`, so that is turned into a
// file input's chooser, which it can. The handles that the page gets can be read, and not written.
const native: unknown = Reflect.get(window, 'showOpenFilePicker');
const LIFE_MS = 5000;

function handleOf(file: File) {
  const permission = async ({ mode = 'read' } = {}) => (mode === 'read' ? 'granted' : 'denied');
  return {
    kind: 'file',
    name: file.name,
    getFile: async () => file,
    queryPermission: permission,
    requestPermission: permission,
  };
}

function showOpenFilePicker({ multiple = false } = {}): Promise<unknown[]> {
  restore();
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
  return new Promise((resolve) => {
    input.addEventListener('change', () => resolve(Array.from(input.files ?? [], handleOf)));
    input.click();
  });
}

function restore(): void {
  if (Reflect.get(window, 'showOpenFilePicker') === showOpenFilePicker)
    Object.assign(window, { showOpenFilePicker: native });
}

if (native) {
  Object.assign(window, { showOpenFilePicker });
  addEventListener('click', () => setTimeout(restore, LIFE_MS), { capture: true, once: true });
}

export {};
