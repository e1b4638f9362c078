// CodeMirror, as the lab sets it up. Tab is left to the page, so that the keyboard can leave it.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { isProlog } from "./desks.js";
import { prolog } from "./prolog_mode.js";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#5f6b7a" },
  { tag: tags.keyword, color: "#8a1ca8" },
  { tag: [tags.string, tags.number], color: "#15702f" },
  { tag: tags.typeName, color: "#9a4a00" },
  { tag: tags.definition(tags.variableName), color: "#0b57b8", fontWeight: "600" },
]);

// A finding is written under its line (see lab.css), and goes when that line is edited.
const setFindings = StateEffect.define();
const FINDINGS = StateField.define({
  create: () => Decoration.none,
  update(lines, { changes, effects, startState }) {
    const filter = (from) => !changes.touchesRange(from, startState.doc.lineAt(from).to);
    return effects.find((each) => each.is(setFindings))?.value ?? lines.update({ filter }).map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  #view;

  constructor(parent, name, text, { onChange, onRun }) {
    this.#view = new EditorView({
      parent,
      doc: text,
      extensions: [
        FINDINGS, lineNumbers(), highlightActiveLineGutter(), highlightSpecialChars(), history(), bracketMatching(),
        StreamLanguage.define(isProlog(name) ? prolog : python), syntaxHighlighting(COLOURS), indentUnit.of("    "),
        keymap.of([{ key: "Mod-Enter", run: onRun, preventDefault: true }, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": name }),
        EditorView.updateListener.of((update) => update.docChanged && onChange(this.text)),
      ],
    });
  }

  get text() { return this.#view.state.doc.toString(); }

  focus() { this.#view.focus(); }
  destroy() { this.#view.destroy(); }

  // Each finding has a line and a message.
  mark(findings) {
    const lines = [...new Set(findings.map(({ line }) => line))].map((line) => {
      const messages = findings.filter((each) => each.line === line).map(({ message }) => message);
      return Decoration.line({ attributes: { "data-finding": messages.join("\n") } }).range(this.#line(line).from);
    });
    this.#view.dispatch({ effects: setFindings.of(Decoration.set(lines, true)) });
    const { scrollDOM } = this.#view; // scrollIntoView would move the page too
    if (lines.length) scrollDOM.scrollTop = this.#view.lineBlockAt(lines[0].from).top - scrollDOM.clientHeight / 2;
  }

  goTo(line) {
    this.#view.dispatch({ selection: { anchor: this.#line(line).from }, scrollIntoView: true });
    this.focus();
  }

  #line(number) {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }
}
