"use strict";
// What the tree, the graph and the state pictures share. Text goes in as text, never as markup.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const CHARACTER = 9.1, LINE = 16, LONGEST_LABEL = 32;

function shape(parent, name, attributes = {}, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  parent?.append(element);
  return element;
}

function boxOf(state) {
  const { label, lines } = data.states[state];
  const shown = lines ?? [label.length > LONGEST_LABEL ? label.slice(0, LONGEST_LABEL - 1) + "…" : label];
  return { label, lines: shown, width: Math.max(30, shown[0].length * CHARACTER + 14), height: shown.length * LINE + 12 };
}

function drawBox(parent, box, x, y, classes) {
  const group = shape(parent, "g", { class: `node ${classes}`, transform: `translate(${x},${y})` });
  shape(group, "title", {}, box.label);
  shape(group, "rect", { x: -box.width / 2, y: -box.height / 2, width: box.width, height: box.height });
  box.lines.forEach((line, row) => shape(group, "text", { y: -box.height / 2 + 19 + row * LINE }, line));
  return group;
}
