// One file on the page: its name, its buttons and its editor.
import { isFileName, isProgram } from "./desks.js";
import { byId, saveFile } from "./dom.js";
import { Editor } from "./editor.js";
import { word } from "./words.js";

const RUNS = ["step", "explain", "compare"];

export class Pane {
  #desk; #redraw;

  // `actions` has a function of the desk and the name for each of RUNS.
  constructor(desk, name, actions, redraw) {
    [this.#desk, this.name, this.#redraw] = [desk, name, redraw];
    this.section = byId("pane").content.firstElementChild.cloneNode(true);
    byId("bench").append(this.section);
    this.editor = new Editor(this.section, name, desk.text(name), {
      onChange: (text) => {
        desk.write(name, text);
        this.#showRestore();
      },
      onRun: () => this.#part("step").click() ?? true,
    });
    for (const run of RUNS) {
      Object.assign(this.#part(run), { onclick: () => actions[run](desk, name), disabled: !isProgram(name) });
    }
    const isOwn = desk.kind === "mine";
    Object.assign(this.#part("name"), { value: name, readOnly: !isOwn, tabIndex: isOwn ? 0 : -1, onchange: () => this.#rename() });
    Object.assign(this.#part("delete"), { hidden: !isOwn, onclick: () => this.#erase("confirmDelete") });
    this.#part("restore").onclick = () => this.#erase("confirmRestore");
    this.#part("save").onclick = () => saveFile(name, desk.text(name));
    this.#showRestore();
  }

  shows(desk, name) {
    return desk === this.#desk && name === this.name && desk.text(name).replace(/\r\n?/g, "\n") === this.editor.text;
  }

  remove() {
    this.editor.destroy();
    this.section.remove();
  }

  #part(name) { return this.section.querySelector(`.${name}`); }

  #showRestore() {
    this.#part("restore").hidden = this.#desk.kind === "mine" || !this.#desk.isEdited(this.name);
  }

  #erase(question) {
    if (!confirm(word(question, { name: this.name }))) return;
    this.#desk.erase(this.name);
    this.#redraw();
  }

  #rename() {
    const field = this.#part("name"), name = field.value.trim();
    const isFree = name === this.name || !this.#desk.names.includes(name);
    field.setCustomValidity(isFileName(name) && isFree ? "" : word("badName"));
    if (!field.reportValidity()) return;
    this.#desk.rename(this.name, name);
    setTimeout(this.#redraw); // the field is losing the focus, and cannot be removed just now
  }
}
