// Reads and writes the browser's storage without the product's code, as a later version would find it.

/** With `fields`, rows have only those. */
export function readStorage(page, fields = undefined) {
  return page.evaluate(async (only) => {
    const cut = (row) => (only ? Object.fromEntries(only.map((field) => [field, row[field]])) : row);
    const done = (request) =>
      new Promise((resolve, reject) =>
        Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
      );
    const database = await done(indexedDB.open('tapebench'));
    const stores = {};
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      const indexes = [...store.indexNames].map((index) => ({
        name: index,
        keyPath: store.index(index).keyPath,
      }));
      stores[name] = { keyPath: store.keyPath, indexes, rows: (await done(store.getAll())).map(cut) };
    }
    database.close();
    const dump = { version: database.version, stores, localStorage: { ...localStorage } };
    return JSON.parse(
      JSON.stringify(dump, (_, value) => (value instanceof Float64Array ? { $float64: [...value] } : value)),
    );
  }, fields);
}

/** `json` is the text of what `readStorage` gave. Call it before the first visit. */
export async function writeStorage(page, json) {
  await page.goto('./no-such-page');
  await page.evaluate(async (text) => {
    const dump = JSON.parse(text, (_, value) =>
      value?.$float64 ? Float64Array.from(value.$float64) : value,
    );
    for (const [key, value] of Object.entries(dump.localStorage)) localStorage.setItem(key, value);
    const request = indexedDB.open('tapebench', dump.version);
    request.onupgradeneeded = () => {
      for (const [name, { keyPath, indexes, rows }] of Object.entries(dump.stores)) {
        const store = request.result.createObjectStore(name, { keyPath });
        for (const index of indexes) store.createIndex(index.name, index.keyPath);
        for (const row of rows) store.add(row);
      }
    };
    await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
    request.result.close();
  }, json);
}

/** Chooses the file in the open Storage dialog, which it gives back. */
export async function restoreOnScreen(page, buffer) {
  const dialog = page.getByRole('dialog', { name: 'Storage' });
  await dialog
    .getByLabel('Backup file')
    .setInputFiles({ name: 'mine.zip', mimeType: 'application/zip', buffer });
  return dialog;
}
