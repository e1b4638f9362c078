"use strict";
// The controls, the words and the listings.

const LISTINGS = ["prolog", "python"], OTHER_LANGUAGE = { en: ["ru", "Русский"], ru: ["en", "English"] };
const word = (key) => data.words[language][key];
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// A reload keeps the step and the language. A notebook's frame has nowhere to keep them.
const memory = {
  key: `${location.pathname} ${document.title} ${data.steps.length}`,
  read() {
    try { return JSON.parse(sessionStorage.getItem(this.key)) ?? {}; } catch { return {}; }
  },
  write(kept) {
    try { sessionStorage.setItem(this.key, JSON.stringify(kept)); } catch { /* as above */ }
  },
};
let language = memory.read().language ?? (navigator.language.startsWith("ru") ? "ru" : data.language);

function light(listing, line, [first, last] = [line, line]) {
  for (const lit of listing.querySelectorAll(".in-clause")) lit.className = "line";
  if (!listing.children[line - 1]) return;
  for (let number = first; number <= last; number++) listing.children[number - 1].classList.add("in-clause");
  listing.children[line - 1].classList.add("lit");
  listing.scrollTop = listing.children[line - 1].offsetTop - listing.clientHeight / 2;
}

function showStep(index) {
  const step = data.steps[index], now = replay(index), [prologLine, pythonLine] = step.lines;
  const names = { state: labelOf(now.current), other: step.other === null ? "" : labelOf({ state: step.other }) };
  const limits = [["depth", now.path.length - 1], ["depthLimit", data.depthLimit], ["bound", now.bound]];
  byId("rule").textContent = word("rules")[step.rule];
  byId("sentence").textContent = fill(word("steps")[step.sentence], { ...step.figures, ...names });
  byId("count").textContent = `${word("step")} ${index + 1} / ${data.steps.length}`;
  byId("limits").textContent = limits.filter(([, value]) => value != null).map(([key, value]) => `${word(key)} ${value}`).join(", ");
  byId("slider").value = index;
  drawFrontier(step, now);
  drawTree(now);
  if (data.graph) drawGraph(now);
  drawState(byId("state"), now.current.state);
  light(byId("prolog"), prologLine, data.clauses.find(([first, last]) => first <= prologLine && prologLine <= last));
  light(byId("python"), pythonLine);
  memory.write({ step: index, language });
}

function showMove(move) {
  const { path, cost } = data.answers[byId("answer").selectedIndex];
  byId("move").textContent = fill(word("move"), { move, moves: path.length - 1, cost });
  drawState(byId("solution"), path[move]);
}

function showListing(id, lines) {
  byId(id).parentElement.hidden = !lines;
  // The highlighter has escaped the text.
  byId(id).innerHTML = (lines ?? []).map((line) => `<div class="line">${line}</div>`).join("");
  for (const line of byId(id).children) line.style.setProperty("--hang", `${line.textContent.search(/\S|$/) + 5}ch`);
}

function translate() {
  document.documentElement.lang = language;
  document.title = word("title");
  for (const each of document.querySelectorAll("[data-word]")) each.textContent = word(each.dataset.word);
  for (const each of document.querySelectorAll("[data-title]")) each.ariaLabel = each.title = word(each.dataset.title);
  byId("language").textContent = OTHER_LANGUAGE[language][1];
  byId("legend").textContent = legendKeys().map((key) => word("legend")[key].replaceAll(" ", "\u00a0")).join("  ");
  LISTINGS.forEach((id, place) => showListing(id, word("listings")[place]));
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
  Home: () => search.go(0),
  End: () => search.go(Infinity),
  " ": () => search.toggle(),
};

// Whether what has the focus needs this key for itself.
function keeps(target, key) {
  if (target.matches("select")) return true;
  if (key === " ") return target.matches("button");
  return key.startsWith("Arrow") && target.matches(".scrolls") && target.scrollWidth > target.clientWidth;
}

search.position = memory.read().step ?? 0;
byId("graph-panel").hidden = !data.graph;
byId("solution-panel").hidden = !data.answers.length;
byId("practice").hidden = !QUESTIONS.length;
byId("answer").hidden = data.answers.length < 2;
byId("answer").append(...data.answers.map((_, index) => element("option", {}, `${index + 1} / ${data.answers.length}`)));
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
  byId(`save-${name}`).hidden = !data.steps.length;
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
search.refresh();
new ResizeObserver(measureHeader).observe(header);
