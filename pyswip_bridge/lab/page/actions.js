// What each button asks of a worker: the words of a command, made from what is chosen on the desk.
import { isFileName, isProlog } from "./desks.js";
import { byId, element, saveFile } from "./dom.js";
import { run, stop } from "./jobs.js";
import { base64, linkTo } from "./link.js";
import * as results from "./results.js";
import { inLanguage, word } from "./words.js";

const MOST_FILE_BYTES = 20 * 2 ** 20; // a notebook holds its pictures
const MOST_CHARACTERS = 2 ** 20;
const MOST_OWN_STEPS = 2000; // a search that goes round a cycle has shown it by then, and soon

// A listing that has been edited is the user's own search.
const isOwnSearch = (desk, name) => (desk.kind === "book" ? desk.isEdited(name) : !desk.choices.algorithm);

// When a file can be read in several ways, the user is asked. The answers are kept for its next
// run, and stay in view to be changed. Each has the `choices` of options, and the one `chosen`.
const answersOf = new Map();

function runSearch(job, desk, name, words, show) {
  const { algorithm, problem, options } = desk.choices;
  // Outside the book, Compare is always about the user's search; an algorithm is what to compare it with.
  const isOwn = isOwnSearch(desk, name) || (job === "compare" && desk.kind !== "book");
  const command = [problem || name, ...(isOwn ? ["--program", name] : []), ...(algorithm ? ["--algorithm", algorithm] : [])];
  const key = desk.keyOf(command.join(" ")), answers = answersOf.get(key) ?? [];
  const buttonsFor = ({ choices, chosen }, place) => results.choices(choices, chosen, (choice) => {
    answersOf.set(key, [...answers.slice(0, place), { choices, chosen: choice }]);
    runSearch(job, desk, name, words, show);
  });
  const allOptions = [options, ...answers.map(({ chosen }) => chosen.options)].join(" ");
  const request = { job, files: desk.files, options: allOptions, given: { words: [...command, ...words] } };
  run(`${word(job === "trace" ? "steps" : "comparison")}: ${name}`, request, (reply) => {
    results.show(...answers.map(buttonsFor));
    if (!reply.error) return show(reply);
    if (reply.choices) return results.showError(reply.error, buttonsFor(reply, answers.length));
    answersOf.delete(key); // they may no longer fit the file
    results.showError(reply.error, ...(problem ? [] : [element("p", {}, word("chooseProblem"))]));
  });
}

const unlessFailed = (show) => (reply) => (reply.error ? results.showError(reply.error) : show(reply));

export function step(desk, name) {
  const engine = ["--engine", isProlog(name) ? "prolog" : "python"];
  const cut = isOwnSearch(desk, name) ? ["--max-steps", String(MOST_OWN_STEPS)] : [];
  runSearch("trace", desk, name, [...engine, ...cut], ({ viewer }) => results.showViewer(viewer));
}

export function compare(desk, name) {
  runSearch("compare", desk, name, [], ({ text }) => results.showText(text));
}

// `goTo` is given a finding, and `mark` is given them all.
export function explain(desk, name, { mark, goTo }) {
  mark([]);
  const request = { job: "explain", files: desk.files, options: desk.choices.options, given: { name } };
  run(`${word("explanation")}: ${name}`, request, unlessFailed(({ text, findings, attempts }) => {
    const place = ({ file, line }) => (file === name ? "" : `${file}: `) + word("line", { line });
    results.showText(text);
    if (findings.length) results.show(results.buttons(...findings.map((each) => results.button(place(each), () => goTo(each)))));
    if (attempts.length) results.show(results.buttons(faultButton(request, attempts)));
    mark(findings);
  }));
}

// It runs the files as they were explained. cli/attempts.py says which runs may show the fault.
function faultButton({ files, options, given: { name } }, attempts) {
  const request = { job: "fault", files, options, given: { attempts } };
  const onclick = () => run(`${word("steps")}: ${name}`, request, unlessFailed(({ viewer }) => results.showViewer(viewer)));
  return element("button", { id: "step-fault", onclick }, word("stepFault"));
}

// The book's predicates are always there, with the chosen problem and the Prolog file in view.
export function query(desk, goal) {
  const { problem } = desk.choices, isBooks = Object.hasOwn(inLanguage().problems, problem);
  const programs = desk.shownNames.filter((name) => desk.kind !== "book" || desk.isEdited(name));
  const consulted = new Set([...(problem && !isBooks ? [problem] : []), ...programs].filter(isProlog));
  const given = { goal, problem: isBooks ? problem : null, consulted: [...consulted] };
  run(`?- ${goal}`, { job: "query", files: desk.files, options: desk.choices.options, given }, unlessFailed(results.showAnswer));
}

export function check(desk) {
  const { files } = desk, save = (name) => Object.hasOwn(files, name) && saveFile(name, desk.text(name) ?? files[name]);
  run(word("verdicts"), { job: "check", files }, unlessFailed(({ marks }) => results.showMarks(marks, save)));
}

// It is Python that tells each file's encoding.
export async function open(desk, chosen, redraw) {
  const refuse = (key, name) => {
    stop();
    results.begin(name);
    results.showError(word(key, { name }));
  };
  for (const { name, size } of chosen) {
    if (size > MOST_FILE_BYTES) return refuse("tooLarge", name);
    if (!isFileName(name)) return refuse("badName", name);
  }
  const files = await Promise.all(chosen.map(async (file) => [file.name, base64(new Uint8Array(await file.arrayBuffer()))]));
  run(word("open"), { job: "open", options: desk.choices.options, given: { files } }, unlessFailed((reply) => {
    byId("result").hidden = true;
    for (const [name, text] of reply.files) {
      if (text.length > MOST_CHARACTERS) refuse("tooLarge", name);
      else desk.add(name, text);
    }
    redraw();
  }));
}

export async function share(desk) {
  stop();
  const choices = { ...desk.choices, file: desk.shownNames[0] };
  if (desk.kind === "book") { // in a link, the listings are files like any others
    choices.file = desk.names.find((name) => desk.isEdited(name)) ?? choices.file;
    if (desk.isEdited(choices.file)) choices.algorithm = "";
  }
  const value = await linkTo(desk.files, choices);
  const field = element("input", { id: "address", className: "code", readOnly: true, value, ariaLabel: word("share") });
  results.begin(word("share"));
  results.show(element("p", {}, word("shared")), field);
  field.focus();
  field.select();
}
