"use strict";
// Draws the search tree, or of a large one the part that matters now.
/* global boxOf, byId, d3, data, drawBox, lookOf, practice, replay, search, shape, showDrawing, SMALLEST_SCALE, word */
/* exported drawTree, legendKeys */

const MARKS = { goal: "★", "dead-end": "✕", skipped: "↺", cut: "⊥" };
const SIDE_NODES = [120, 60, 40, 28, 20, 14, 10, 6, 3], MOST_ANCESTORS = 40, FIRST_WAITING = 6;
const CHANGES = data.steps.flatMap((step) => step.changes);
const NOTE_WIDTH = CHANGES.reduce((most, [, , note]) => Math.max(most, 8.5 * note.split(" ")[0].length), 22) + 8;
// A small tree that only grows is laid out whole, so that its nodes stay put.
const isSmall = data.steps.length && data.nodes.length <= 40 && !CHANGES.some(([, status]) => status === "forgotten");
const finalTree = isSmall && replay(data.steps.length - 1);
const unfolded = new Set(); // nodes whose hidden successors were asked for

// The path, the first nodes that wait, and then what is nearest; skipped nodes come last.
function nodesToShow(now, path, sideNodes) {
  const shown = new Set([...path, ...now.current.children.slice(0, sideNodes + 6)]);
  for (const node of now.waiting.slice(0, FIRST_WAITING)) {
    const branch = [node];
    while (branch.length < MOST_ANCESTORS && branch[0].parent && !shown.has(branch[0])) branch.unshift(branch[0].parent);
    if (shown.has(branch[0])) branch.forEach((each) => shown.add(each));
  }
  for (const id of unfolded) {
    for (let node = now.nodes.get(id); node && !shown.has(node); node = node.parent) shown.add(node);
  }
  const most = path.length + sideNodes;
  for (const withSkipped of [false, true]) {
    for (const node of shown) {
      for (const child of node.children) {
        const hasRoom = shown.size < most && (withSkipped || child.status !== "skipped");
        if (hasRoom || unfolded.has(node.id)) shown.add(child);
      }
    }
  }
  return d3.hierarchy(path.at(-1), (node) => node.children.filter((child) => shown.has(child)));
}

function layOutTree(root) {
  const places = root.descendants();
  for (const place of places) place.box = boxOf(data.states[place.data.state]);
  const tallest = Math.max(...places.map((place) => place.box.height));
  const apart = (one, other) => (one.box.width + other.box.width) / 2 + NOTE_WIDTH;
  d3.tree().nodeSize([1, tallest + 20]).separation(apart)(root);
  const left = Math.min(...places.map((place) => place.x - place.box.width / 2)) - 8;
  const right = Math.max(...places.map((place) => place.x + place.box.width / 2)) + NOTE_WIDTH + 4;
  const top = -tallest / 2 - (root.data.parent ? 34 : 10);
  const bottom = Math.max(...places.map((place) => place.y)) + tallest / 2 + 12;
  return { places, left, top, width: right - left, height: bottom - top };
}

function fittingLayout(now, room) {
  const path = now.path.slice(0, MOST_ANCESTORS);
  let layout = finalTree && !practice.isOn && layOutTree(d3.hierarchy(finalTree.nodes.get(0)));
  for (const sideNodes of SIDE_NODES) {
    if (layout && layout.width <= room) break;
    layout = layOutTree(nodesToShow(now, path, sideNodes));
  }
  return layout;
}

function drawTree(now) {
  const panel = byId("tree");
  const { places, left, top, width, height } = fittingLayout(now, panel.offsetWidth / SMALLEST_SCALE);
  const svg = shape(null, "svg", { viewBox: `${left} ${top} ${width} ${height}` });
  const edges = shape(svg, "g"), onPath = new Set(now.path);
  for (const place of places) {
    const node = now.nodes.get(place.data.id), from = place.parent;
    if (!node) continue;
    const pathClass = onPath.has(node) ? " on-path" : "";
    if (from) {
      const d = `M${from.x},${from.y + from.box.height / 2}L${place.x},${place.y - place.box.height / 2}`;
      shape(edges, "path", { class: `edge${pathClass}`, d });
    }
    drawNode(svg, place, node, lookOf(node) + pathClass + (node === now.current ? " current" : ""));
  }
  if (now.path.length > MOST_ANCESTORS) {
    const above = `⋮ ${word("above")}: ${now.path.length - MOST_ANCESTORS}`;
    shape(svg, "text", { class: "note above", x: left + width / 2, y: top + 18 }, above);
  }
  showDrawing(panel, svg, places.find((place) => place.data.id === now.current.id));
}

function drawNode(svg, place, node, classes) {
  const group = drawBox(svg, place.box, place.x, place.y, classes);
  group.dataset.node = node.id;
  group.onclick = (event) => practice.choose([node], event);
  const hidden = node.children.length - (place.children?.length ?? 0);
  const notes = [...node.note.split(" "), MARKS[node.status], hidden > 0 && `+${hidden}`].filter(Boolean);
  const texts = notes.map((note, row) => {
    return shape(group, "text", { class: "note", x: place.box.width / 2 + 6, y: 12 + 14 * row - 7 * notes.length }, note);
  });
  if (hidden > 0) offerToUnfold(texts.at(-1), node);
}

function offerToUnfold(text, node) {
  text.classList.add("more");
  for (const [name, value] of [["role", "button"], ["tabindex", 0], ["aria-label", word("open")]]) text.setAttribute(name, value);
  text.onclick = (event) => {
    event.preventDefault();
    event.stopPropagation();
    unfold(node);
  };
  text.onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") text.onclick(event);
  };
}

// The tree is laid out afresh, and then scrolled so that the node stays where it was.
function unfold(node) {
  const panel = byId("tree");
  const placeOfNode = () => panel.querySelector(`[data-node="${node.id}"] rect`).getBoundingClientRect();
  const before = placeOfNode();
  unfolded.add(node.id);
  search.refresh();
  const after = placeOfNode();
  panel.scrollBy(after.x - before.x, after.y - before.y);
  panel.focus({ preventScroll: true });
}

function legendKeys() {
  const isUsed = (key) => CHANGES.some(([, status, note]) => status === key || note.endsWith(key));
  return Object.keys(word("legend")).filter((key) => key === "path" || isUsed(key));
}
