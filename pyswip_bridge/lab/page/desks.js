// A desk is a set of files, with what has been chosen for them: the book's, the user's or a link's.
// What is typed is stored over the original, if the file has one.
import { data } from "./dom.js";
import { store, stored, storedUnder } from "./storage.js";
import { inLanguage } from "./words.js";

export const isProlog = (name) => !/\.(py|csv)$/i.test(name);
export const isProgram = (name) => !/\.csv$/i.test(name);
export const isFileName = (name) => /^[^\s./\\-][^/\\\p{Cc}]{0,99}\.\w+$/u.test(name);

class Desk {
  #folder; #choices;

  // An empty `algorithm` or `problem` is the file's own.
  constructor(kind, folder, choices) {
    this.kind = kind;
    this.#folder = folder;
    this.#choices = { algorithm: "", problem: "", options: "", file: "", ...choices, ...JSON.parse(stored(folder) ?? "{}") };
  }

  get choices() { return this.#choices; }
  get originals() { return {}; }
  get names() { return Object.keys(this.originals); }
  get shownNames() { return this.names.includes(this.choices.file) ? [this.choices.file] : this.names.slice(0, 1); }
  get files() { return Object.fromEntries(this.names.map((name) => [name, this.text(name)])); }

  choose(choices) {
    Object.assign(this.#choices, choices);
    store(this.#folder, JSON.stringify(this.#choices));
  }

  keyOf(name) { return `${this.#folder}/${name}`; }
  text(name) { return stored(this.keyOf(name)) ?? this.originals[name]; }
  isEdited(name) { return stored(this.keyOf(name)) !== undefined; }
  write(name, text) { store(this.keyOf(name), text === this.originals[name] ? null : text); }
  erase(name) { store(this.keyOf(name), null); }
}

export class BookDesk extends Desk {
  constructor() { super("book", "book", { algorithm: "depth-first", problem: "tree" }); }

  get originals() { return inLanguage().algorithms[this.choices.algorithm].files; }
  get shownNames() { return this.names; }
  get files() { return { ...super.files, "common.pl": data.common }; }
}

export class OwnDesk extends Desk {
  constructor() { super("mine", "mine"); }

  get names() { return storedUnder(this.keyOf("")); }

  // Never in the place of another text: the name gets a number if need be.
  add(wanted, text) {
    let name = wanted;
    for (let number = 2; (this.text(name) ?? text) !== text; number++) name = wanted.replace(/(?=\.\w+$)/, `_${number}`);
    this.write(name, text);
    this.choose({ file: name });
  }

  rename(name, newName) {
    const text = this.text(name);
    this.erase(name);
    this.add(newName, text);
  }
}

export class LinkDesk extends Desk {
  #files;

  constructor({ key, files, choices }) {
    super("link", `link ${key}`, choices);
    this.#files = files;
  }

  get originals() { return this.#files; }
}
