"use strict";
// The controls, the words and the listings.

let language = navigator.language.startsWith("ru") ? "ru" : "en";
const word = (key) => data.words[language][key];
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// A position in a sequence that can be stepped and played.
class Player {
  constructor(length, [back, play, forward], show) {
    Object.assign(this, { length, show, button: byId(play), position: 0, timer: null });
    byId(back).onclick = () => this.go(this.position - 1);
    byId(forward).onclick = () => this.go(this.position + 1);
    this.button.onclick = () => this.toggle();
  }

  go(position, keepPlaying = false) {
    clearTimeout(this.timer);
    this.position = Math.max(0, Math.min(position, this.length - 1));
    const playsOn = keepPlaying && this.position < this.length - 1;
    this.timer = playsOn ? setTimeout(() => this.go(this.position + 1, true), this.length > 300 ? 150 : 900) : null;
    this.refresh();
  }

  toggle() {
    if (this.timer) this.go(this.position);
    else this.go(this.position === this.length - 1 ? 0 : this.position + 1, true);
  }

  refresh() {
    this.button.textContent = word(this.timer ? "pause" : "play");
    if (this.length) this.show(this.position);
  }
}

function light(listing, line, [first, last] = [line, line]) {
  [...listing.children].forEach((element, index) => {
    element.classList.toggle("lit", index + 1 === line);
    element.classList.toggle("in-clause", first <= index + 1 && index + 1 <= last);
  });
  listing.scrollTop = listing.children[line - 1].offsetTop - listing.clientHeight / 2;
}

function showStep(index) {
  const step = data.steps[index], now = replay(index);
  const [predicate, noun, number] = step.rule, [prologLine, pythonLine] = step.lines;
  const names = { state: data.states[step.state].label, other: data.states[step.other]?.label };
  byId("rule").textContent = `${predicate} ${word(noun)} ${number}`;
  byId("sentence").textContent = fill(data.sentences[language][step.sentence], { ...step.figures, ...names });
  byId("count").textContent = `${word("step")} ${index + 1} / ${data.steps.length}`;
  byId("slider").value = index;
  drawTree(now);
  if (data.arcs.length) drawGraph(now);
  drawState(byId("state"), step.state);
  light(byId("prolog"), prologLine, data.clauses.find(([first, last]) => first <= prologLine && prologLine <= last));
  light(byId("python"), pythonLine);
}

function showMove(move) {
  byId("move").textContent = fill(word("move"), { move, moves: data.solution.length - 1, cost: data.cost });
  drawState(byId("solution"), data.solution[move]);
}

function translate() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-word]")) element.textContent = word(element.dataset.word);
  for (const element of document.querySelectorAll("[data-title]")) element.ariaLabel = element.title = word(element.dataset.title);
  byId("legend").textContent = word("legend").map((entry) => entry.replaceAll(" ", "\u00a0")).join("   ");
  if (data.reason) byId("notice").textContent = fill(word(data.status), { steps: data.steps.length, reason: data.reason });
  search.refresh();
  solution.refresh();
}

const search = new Player(data.steps.length, ["back", "play", "forward"], showStep);
const solution = new Player(data.solution.length, ["move-back", "move-play", "move-forward"], showMove);
const KEYS = {
  ArrowLeft: () => search.go(search.position - 1),
  ArrowRight: () => search.go(search.position + 1),
  PageUp: () => search.go(search.position - 1), // what a presenter's remote sends
  PageDown: () => search.go(search.position + 1),
  Home: () => search.go(0),
  End: () => search.go(Infinity),
  " ": () => search.toggle(),
};

// The listings are our own source, already escaped by the highlighter.
["prolog", "python"].forEach((id, place) => {
  byId(id).innerHTML = data.listings[place].map((line) => `<div class="line">${line}</div>`).join("");
  for (const line of byId(id).children) line.style.setProperty("--hang", `${line.textContent.search(/\S|$/) + 5}ch`);
});
byId("notice").hidden = !data.reason;
byId("graph-panel").hidden = !data.arcs.length;
byId("solution-panel").hidden = !data.solution.length;
byId("slider").max = data.steps.length - 1;
byId("slider").oninput = (event) => search.go(Number(event.target.value));
byId("first").onclick = KEYS.Home;
byId("last").onclick = KEYS.End;
byId("language").onclick = () => {
  language = language === "en" ? "ru" : "en";
  translate();
};
addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target.matches("button");
  if (!(event.key in KEYS) || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("resize", () => search.refresh());
translate();
