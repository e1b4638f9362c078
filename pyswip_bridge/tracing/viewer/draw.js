"use strict";
// What the tree, the graph and the state pictures share. Text goes in as text, never as markup.
/* exported boxOf, byId, data, drawBox, element, fitting, shape, showDrawing, SMALLEST_SCALE, widthOf */

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const LINE = 17, WIDEST_LINE = 210, SMALLEST_SCALE = 0.8, LARGEST_SCALE = 1.5;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = '15px Menlo, Consolas, "DejaVu Sans Mono", monospace';
const widthOf = (text) => ruler.measureText(text).width;

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function shape(parent, name, attributes = {}, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  parent?.append(made);
  return made;
}

// Breaks after a comma, a hyphen or a space, and within a word only if it is too wide by itself.
function wrapped(label) {
  const pieces = label.split(/(?<=[, -])/).flatMap((word) => (widthOf(word) > WIDEST_LINE ? [...word] : word));
  const lines = [""];
  for (const piece of pieces) {
    if (lines.at(-1) && widthOf(lines.at(-1) + piece.trimEnd()) > WIDEST_LINE) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}

function boxOf(state) {
  state.lines ??= wrapped(state.label);
  state.width ??= Math.max(30, ...state.lines.map((line) => widthOf(line) + 14));
  return { label: state.label, lines: state.lines, width: state.width, height: state.lines.length * LINE + 11 };
}

function drawBox(parent, box, x, y, classes) {
  const group = shape(parent, "g", { class: `node ${classes}`, transform: `translate(${x},${y})` });
  shape(group, "title", {}, box.label);
  shape(group, "rect", { x: -box.width / 2, y: -box.height / 2, width: box.width, height: box.height, rx: 6 });
  box.lines.forEach((line, row) => shape(group, "text", { y: -box.height / 2 + 19 + row * LINE }, line));
  return group;
}

// How far a drawing must be scaled to fill a panel.
const fitting = (panel, { width, height }) => Math.min((panel.offsetWidth - 4) / width, (panel.offsetHeight - 4) / height);

// Shows a drawing whole if it can still be read, and otherwise scrolled to a point in it.
function showDrawing(panel, svg, focus) {
  const view = svg.viewBox.baseVal, unit = parseFloat(getComputedStyle(panel).fontSize) / 15;
  const scale = Math.min(Math.max(fitting(panel, view), SMALLEST_SCALE * unit), LARGEST_SCALE * unit);
  svg.setAttribute("width", view.width * scale);
  svg.setAttribute("height", view.height * scale);
  panel.replaceChildren(svg);
  panel.scrollTo((focus.x - view.x) * scale - panel.clientWidth / 2, (focus.y - view.y) * scale - panel.clientHeight / 2);
}
