// Keeps typed work in localStorage, which no worker can reach. Each file has a key of its own,
// so that two tabs do not overwrite each other's. Each lab on a host has its own keys.
import { byId } from "./dom.js";

const PREFIX = `pyswip-bridge ${new URL(".", location.href).pathname} `;
const values = new Map(); // the page goes on with these if the browser will not keep them

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    byId("not-kept").hidden = false;
  }
}

function remember(key, value) {
  if (value === null) values.delete(key);
  else values.set(key, value);
}

export const stored = (key) => values.get(key);

export function storedUnder(folder) {
  return [...values.keys()].filter((key) => key.startsWith(folder)).map((key) => key.slice(folder.length)).sort();
}

// Null removes the key.
export function store(key, value) {
  remember(key, value);
  withStorage((storage) => (value === null ? storage.removeItem(PREFIX + key) : storage.setItem(PREFIX + key, value)));
}

export function onChangeInAnotherTab(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(PREFIX)) return;
    remember(key.slice(PREFIX.length), newValue);
    listener();
  });
}

withStorage((storage) => {
  for (const [key, value] of Object.entries(storage)) if (key.startsWith(PREFIX)) remember(key.slice(PREFIX.length), value);
});
