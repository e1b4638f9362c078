// The page's elements and its data.

export const byId = (id) => document.getElementById(id);
export const data = JSON.parse(byId("data").textContent);

// A child that is a string is text, never markup.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}
