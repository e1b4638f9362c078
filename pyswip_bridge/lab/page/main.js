// Starts the page: draws the desk that is open, and connects the controls.
import * as actions from "./actions.js";
import { BookDesk, LinkDesk, OwnDesk } from "./desks.js";
import { byId, data, element } from "./dom.js";
import { askForMore, showStatus, stop } from "./jobs.js";
import { readLink } from "./link.js";
import { Pane } from "./pane.js";
import * as results from "./results.js";
import { onChangeInAnotherTab, store, stored } from "./storage.js";
import { changeLanguage, inLanguage, translate, word } from "./words.js";

const desks = { book: new BookDesk(), mine: new OwnDesk(), link: null };
let desk = desks[stored("desk")] ?? (data.exercise ? desks.mine : desks.book), panes = [];

const RUNS = {
  step: actions.step,
  compare: actions.compare,
  explain(explained, name) {
    const mark = (findings) => {
      for (const pane of desk === explained ? panes : []) pane.editor.mark(findings.filter(({ file }) => file === pane.name));
    };
    const goTo = ({ file, line }) => {
      turnTo(explained.kind);
      if (desk.names.includes(file)) showFile(file).goTo(line);
    };
    actions.explain(explained, name, { mark, goTo });
  },
};

function draw() {
  for (const [kind, each] of Object.entries(desks)) {
    Object.assign(byId(`desk-${kind}`), { hidden: !each, ariaCurrent: String(each === desk) });
  }
  byId("from-link").hidden = desk.kind !== "link";
  byId("shelf").hidden = desk.kind === "book";
  byId("new-files").hidden = desk.kind !== "mine";
  byId("no-files").hidden = desk.names.length > 0;
  byId("share").disabled = byId("check").disabled = !desk.names.length;
  drawChoices();
  drawFiles();
  drawExercise();
  translate();
  showStatus();
}

function drawChoices() {
  const { algorithms, problems } = inLanguage();
  const own = (...entries) => (desk.kind === "book" ? [] : entries);
  drawList("algorithm", [...own(["", word("ownSearch")]), ...Object.entries(algorithms).map(([name, { title }]) => [name, title])]);
  drawList("problem", [...own(["", word("ownProblem")]), ...Object.entries(problems), ...own(...desk.names.map((name) => [name, name]))]);
  byId("options").value = desk.choices.options;
}

function drawList(id, entries) {
  if (!entries.some(([value]) => value === desk.choices[id])) desk.choose({ [id]: entries[0][0] });
  byId(id).replaceChildren(...entries.map(([value, text]) => element("option", { value }, text)));
  byId(id).value = desk.choices[id];
}

// An editor that already shows the right text stays, with its cursor and its history.
function drawFiles() {
  const shown = desk.shownNames;
  byId("files").replaceChildren(...desk.names.map((name) => element("button", {
    ariaCurrent: String(shown.includes(name)),
    onclick: () => showFile(name),
  }, name)));
  if (panes.length === shown.length && panes.every((pane, place) => pane.shows(desk, shown[place]))) return;
  for (const pane of panes) pane.remove();
  panes = shown.map((name) => new Pane(desk, name, RUNS, draw));
}

function drawExercise() {
  byId("exercise").hidden = !data.exercise || desk.kind === "book";
  byId("statement").textContent = data.exercise?.statement;
  byId("parts").replaceChildren(...(data.exercise?.parts ?? []).map(({ name, points }) => (
    element("li", {}, name, " ", element("small", {}, points === null ? "" : word("points", { points })))
  )));
}

function showFile(name) {
  desk.choose({ file: name });
  draw();
  const { editor } = panes.find((pane) => pane.name === name);
  editor.focus();
  return editor;
}

function turnTo(kind) {
  desk = desks[kind];
  store("desk", kind);
  draw();
}

function newFile(name, text) {
  desks.mine.add(name, text);
  turnTo("mine");
  panes[0].editor.focus();
}

async function openLink(isAsked) {
  try {
    const link = await readLink();
    desks.link = link && new LinkDesk(link);
    if (link && (isAsked || stored("desk") === "link")) return turnTo("link");
  } catch {
    desks.link = null;
    stop();
    results.begin(word("link"));
    results.showError(word("badLink"));
  }
  if (desk.kind === "link") desk = desks.mine;
  draw();
}

function keepLinksFiles() {
  for (const [name, text] of Object.entries(desk.files)) desks.mine.add(name, text);
  turnTo("mine");
}

function ask() {
  actions.query(desk, byId("goal").value.trim().replace(/^\?-\s*/, "") || byId("goal").placeholder);
}

const CLICKS = {
  "desk-book": () => turnTo("book"),
  "desk-mine": () => turnTo("mine"),
  "desk-link": () => turnTo("link"),
  "new-prolog": () => newFile("search.pl", ""),
  "new-python": () => newFile("search.py", ""),
  "prolog-starter": () => newFile("lab.pl", data.exercise.starters.prolog),
  "python-starter": () => newFile("lab.py", data.exercise.starters.python),
  open: () => byId("chooser").click(),
  keep: keepLinksFiles,
  share: () => actions.share(desk),
  check: () => actions.check(desk),
  ask,
  more: askForMore,
  stop,
  language() {
    changeLanguage();
    draw();
  },
};
for (const [id, action] of Object.entries(CLICKS)) byId(id).onclick = action;
for (const id of ["algorithm", "problem"]) {
  byId(id).onchange = () => {
    desk.choose({ [id]: byId(id).value });
    drawFiles();
    translate();
  };
}
byId("options").oninput = () => desk.choose({ options: byId("options").value });
byId("goal").value = stored("goal") ?? "";
byId("goal").oninput = () => store("goal", byId("goal").value);
byId("goal").addEventListener("keydown", (event) => event.key === "Enter" && ask());
byId("chooser").onchange = ({ target }) => {
  if (target.files.length) actions.open(desks.mine, [...target.files], draw);
  target.value = ""; // so that the same file can be opened again
};
addEventListener("keydown", (event) => event.key === "Escape" && byId("stop").click());
addEventListener("hashchange", () => openLink(true));
onChangeInAnotherTab(draw);
draw();
openLink(performance.getEntriesByType("navigation")[0]?.type !== "reload");
