// The language of the page. Its words come from the package's catalogue.
import { byId, data } from "./dom.js";
import { store, stored } from "./storage.js";

const OTHER = { en: ["ru", "Русский"], ru: ["en", "English"] };
export let language = stored("language") ?? data.language;

export const inLanguage = () => data.languages[language];
export const word = (key, values = {}) => inLanguage().words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export function changeLanguage() {
  language = OTHER[language][0];
  store("language", language);
}

export function translate() {
  document.documentElement.lang = language;
  document.title = word("title");
  for (const each of document.querySelectorAll("[data-word]")) each.textContent = word(each.dataset.word);
  for (const each of document.querySelectorAll("[data-label]")) each.ariaLabel = word(each.dataset.label);
  byId("language").textContent = OTHER[language][1];
}
