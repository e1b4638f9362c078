// Shows what comes of a job. A worker may have run anyone's code, so all that it says is text,
// but for the viewer, which gets a frame with no access to this page.
import { byId, element } from "./dom.js";
import { word } from "./words.js";

let unprinted = "";

export function begin(title) {
  byId("result").hidden = false;
  byId("result-title").textContent = title;
  byId("shown").replaceChildren();
  byId("more").hidden = true;
  clearPrinted();
}

export function clearPrinted() {
  byId("printing").hidden = true;
  byId("printed").textContent = unprinted = "";
}

// A program may print thousands of times between two frames.
export function print(text) {
  if (!unprinted) requestAnimationFrame(showPrinted);
  unprinted += text;
}

function showPrinted() {
  if (!unprinted) return;
  byId("printing").hidden = false;
  byId("printed").append(unprinted);
  unprinted = "";
}

export function show(...elements) {
  showPrinted();
  byId("shown").append(...elements);
  byId("result").scrollIntoView({ block: "nearest" });
}

export function showError(text, ...more) {
  byId("more").hidden = true;
  show(element("p", { className: "fault" }, text), ...more);
}

export const showText = (text) => show(element("pre", {}, text));
export const button = (text, onclick) => element("button", { onclick }, text);
export const buttons = (...children) => element("div", { className: "buttons" }, ...children);

export function choices(all, chosen, choose) {
  return element("nav", { className: "choices" }, ...all.map((choice) => (
    element("button", { className: "code", ariaCurrent: String(choice === chosen), onclick: () => choose(choice) }, choice.label)
  )));
}

export function showViewer(html) {
  const frame = element("iframe", { title: word("step"), sandbox: "allow-scripts allow-downloads", srcdoc: html });
  frame.onload = () => frame.focus({ preventScroll: true }); // the arrow keys step at once
  byId("shown").querySelector("iframe")?.remove();
  show(frame);
  frame.scrollIntoView({ block: "nearest" });
}

export function showAnswer({ answer, mayHaveMore }) {
  byId("more").hidden = !mayHaveMore;
  show(element("pre", { className: "answer" }, answer));
  byId(mayHaveMore ? "more" : "goal").focus();
}

export function showMarks({ total, parts, files }, save) {
  const saving = files.map((name) => button(word("saveFile", { name }), () => save(name)));
  show(
    ...(parts.length > 1 ? [withVerdict(total, element("p", { id: "total" }, ...heading(total)))] : []),
    ...parts.map(markOf),
    ...(saving.length ? [buttons(word("handIn"), ...saving)] : []),
  );
}

function withVerdict({ verdict }, made) {
  made.dataset.verdict = verdict;
  return made;
}

function heading(mark) {
  const points = mark.points && word("points", { points: mark.points });
  return [element("span", { className: "verdict" }, mark.word), " ", element("b", {}, mark.name ?? ""), " ",
    [mark.file, mark.entry, points].filter(Boolean).join(" · ")];
}

function markOf(part) {
  const facts = part.facts.flatMap(([label, text]) => [
    element("dt", {}, label), element("dd", { className: text.includes("\n") ? "code" : "" }, text),
  ]);
  const replay = part.viewer ? [button(word("replay"), () => showViewer(part.viewer))] : [];
  return withVerdict(part, element("div", { className: "mark" }, element("p", {}, ...heading(part)), element("dl", {}, ...facts), ...replay));
}
