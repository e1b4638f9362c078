"use strict";
// Starts the page: the controls, the keys, and what each step shows.
/* global byId, data, drawFrontier, drawGraph, drawState, drawTree, element, labelOf, legendKeys, light,
   Player, practice, QUESTIONS, replay, saveDrawing, showListing */
/* exported fill, search, word */

const LISTINGS = ["prolog", "python"], OTHER_LANGUAGE = { en: ["ru", "Русский"], ru: ["en", "English"] };
const word = (key) => data.words[language][key];
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// A reload keeps the step, the language and practice. A notebook's frame has nowhere to keep them.
const memory = {
  key: `${location.pathname} ${document.title} ${data.steps.length}`,
  read() {
    try { return JSON.parse(sessionStorage.getItem(this.key)) ?? {}; } catch { return {}; }
  },
  write(kept) {
    try { sessionStorage.setItem(this.key, JSON.stringify(kept)); } catch { /* as above */ }
  },
};
const kept = memory.read();
let language = kept.language ?? data.language;

function showStep(index) {
  const step = data.steps[index], now = replay(index), [prologLine, pythonLine] = step.lines;
  const names = { state: labelOf(now.current), other: step.other === null ? "" : labelOf({ state: step.other }) };
  const limits = [["depth", now.path.length - 1], ["depthLimit", data.depthLimit], ["bound", step.bound]];
  byId("rule").textContent = word("rules")[step.rule];
  byId("sentence").textContent = fill(word("steps")[step.sentence], { ...step.figures, ...names });
  byId("count").textContent = `${word("step")} ${index + 1} / ${data.steps.length}`;
  byId("limits").textContent = limits.filter(([, value]) => value != null).map(([key, value]) => `${word(key)} ${value}`).join(", ");
  byId("slider").value = index;
  document.body.classList.toggle("at-fault", index === data.wrongStep);
  drawFrontier(step, now);
  drawTree(now);
  if (data.graph) drawGraph(now);
  drawState(byId("state"), now.path.map((node) => node.state).reverse());
  light(byId("prolog"), prologLine, data.clauses.find(([first, last]) => first <= prologLine && prologLine <= last));
  light(byId("python"), pythonLine);
  memory.write({ step: index, language, isPractising: practice.isOn });
}

function showMove(move) {
  const { path, cost } = data.answers[byId("answer").selectedIndex];
  byId("move").textContent = fill(word("move"), { move, moves: path.length - 1, cost });
  drawState(byId("solution"), path.slice(0, move + 1));
}

function listAnswers() {
  const list = byId("answer"), chosen = Math.max(list.selectedIndex, 0), count = data.answerCount - data.answers.length;
  list.replaceChildren(...data.answers.map((_, index) => element("option", {}, `${index + 1} / ${data.answerCount}`)));
  if (count) list.append(element("option", { disabled: true }, fill(word("moreAnswers"), { count })));
  list.selectedIndex = chosen;
}

function translate() {
  document.documentElement.lang = language;
  document.title = word("title");
  for (const each of document.querySelectorAll("[data-word]")) each.textContent = word(each.dataset.word);
  for (const each of document.querySelectorAll("[data-title]")) each.ariaLabel = each.title = word(each.dataset.title);
  byId("language").textContent = OTHER_LANGUAGE[language][1];
  byId("legend").textContent = legendKeys().map((key) => word("legend")[key].replaceAll(" ", "\u00a0")).join("  ");
  byId("facts").replaceChildren(...word("facts").flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, text)]));
  LISTINGS.forEach((id, place) => showListing(id, word("listings")[place]));
  listAnswers();
  search.refresh();
  solution.refresh();
}

const search = new Player(data.steps.length, ["back", "play", "forward"], showStep);
const solution = new Player(data.answers[0]?.path.length ?? 0, ["move-back", "move-play", "move-forward"], showMove);
const KEYS = {
  ArrowLeft: () => search.go(search.position - 1),
  ArrowRight: () => search.go(search.position + 1),
  PageUp: () => search.go(search.position - 1), // what a presenter's remote sends
  PageDown: () => search.go(search.position + 1),
  Home: () => (practice.isOn ? practice.startAgain() : search.go(0)),
  End: () => search.go(Infinity),
  " ": () => search.toggle(),
};

// Whether what has the focus needs this key for itself.
function keeps(target, key) {
  if (key === " ") return target.matches("button, select");
  return key.startsWith("Arrow") && target.matches(".scrolls") && target.scrollWidth > target.clientWidth;
}

search.position = kept.step ?? data.wrongStep ?? 0;
drawState(byId("state"), [0]); // the start, in case there is no step to show
document.body.classList.toggle("pictured", "parts" in data.states[0]);
document.body.classList.toggle("stepless", !data.steps.length);
for (const id of LISTINGS) byId(`${id}-file`).textContent = data.program ?? "";
byId("to-marks").hidden = !data.back;
byId("to-marks").href = data.back ?? "";
byId("wrong-step").hidden = data.wrongStep === null;
byId("wrong-step").onclick = () => search.go(data.wrongStep);
byId("graph-panel").hidden = !data.graph;
byId("solution-panel").hidden = !data.answers.length;
byId("practice").hidden = !QUESTIONS.length;
byId("answer").hidden = data.answers.length < 2;
byId("answer").onchange = (event) => {
  solution.length = data.answers[event.target.selectedIndex].path.length;
  solution.go(0);
};
byId("slider").max = data.steps.length - 1;
byId("slider").oninput = (event) => search.go(Number(event.target.value));
byId("first").onclick = KEYS.Home;
byId("last").onclick = KEYS.End;
byId("practice").onclick = () => practice.toggle();
for (const name of ["tree", "graph"]) {
  byId(`save-${name}`).onclick = () => saveDrawing(byId(name), `${name}-${search.position + 1}`);
}
byId("language").onclick = () => {
  language = OTHER_LANGUAGE[language][0];
  translate();
};
addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || keeps(event.target, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
// After the mouse, the keys belong to the search again.
addEventListener("click", (event) => event.detail && !event.target.closest("select") && document.activeElement.blur());
addEventListener("resize", () => search.refresh());
const header = document.querySelector("header");
const measureHeader = () => document.documentElement.style.setProperty("--header-height", `${header.offsetHeight}px`);
translate();
measureHeader();
if (kept.isPractising) practice.toggle();
else search.refresh();
new ResizeObserver(measureHeader).observe(header);
