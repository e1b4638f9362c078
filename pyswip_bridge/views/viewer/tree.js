"use strict";
// Draws the search tree, or of a large one the part nearest to the current node.

const SIDE_NODES = [120, 60, 40, 28, 20, 14, 10, 6, 3], MOST_ANCESTORS = 40;
const SMALLEST_SCALE = 0.75, LARGEST_SCALE = 1.5;
const NOTE_WIDTH = data.steps.some((step) => step.figures.f) ? 50 : 26;
const finalTree = data.steps.length ? replay(data.steps.length - 1) : null;
const isSmall = finalTree?.nodes.size <= 40 && !data.steps.some((step) => step.kind === "forget");

function nearest(path, sideNodes) {
  const shown = new Set(path), most = path.length + sideNodes;
  for (const node of shown) {
    for (const child of node.children.slice().reverse()) if (shown.size < most) shown.add(child);
  }
  return d3.hierarchy(path.at(-1), (node) => node.children.filter((child) => shown.has(child)));
}

function layOut(root) {
  const places = root.descendants();
  for (const place of places) place.box = boxOf(place.data.state);
  const tallest = Math.max(...places.map((place) => place.box.height));
  const apart = (one, other) => (one.box.width + other.box.width) / 2 + NOTE_WIDTH;
  d3.tree().nodeSize([1, tallest + 20]).separation(apart)(root);
  const left = Math.min(...places.map((place) => place.x - place.box.width / 2)) - 12;
  const right = Math.max(...places.map((place) => place.x + place.box.width / 2)) + NOTE_WIDTH + 10;
  const top = -tallest / 2 - 10;
  return { places, left, top, width: right - left, depth: Math.max(...places.map((place) => place.y)) - 2 * top };
}

// A small tree is laid out whole, so that its nodes stay put as it grows. Of a wide one,
// as much is shown around the current path as fits.
function fittingLayout(now, room) {
  const path = now.path.slice(0, MOST_ANCESTORS);
  let layout = isSmall && layOut(d3.hierarchy(finalTree.nodes.get(path.at(-1).id)));
  for (const sideNodes of SIDE_NODES) {
    if (layout && layout.width <= room) break;
    layout = layOut(nearest(path, sideNodes));
  }
  return layout;
}

function drawTree(now) {
  const panel = byId("tree"), unit = parseFloat(getComputedStyle(panel).fontSize) / 15;
  const { places, left, top, width, depth } = fittingLayout(now, panel.offsetWidth / (SMALLEST_SCALE * unit));
  const fitting = Math.min((panel.offsetWidth - 4) / width, (panel.offsetHeight - 4) / depth);
  const scale = Math.min(Math.max(fitting, SMALLEST_SCALE * unit), LARGEST_SCALE * unit);
  const svg = shape(null, "svg", { viewBox: `${left} ${top} ${width} ${depth}`, width: width * scale, height: depth * scale });
  const edges = shape(svg, "g"), onPath = new Set(now.path);
  let focus;
  for (const place of places) {
    const node = now.nodes.get(place.data.id);
    if (!node) continue;
    const pathClass = onPath.has(node) ? " on-path" : "";
    if (place.parent) {
      const from = place.parent;
      const d = `M${from.x},${from.y + from.box.height / 2}L${place.x},${place.y - place.box.height / 2}`;
      shape(edges, "path", { class: `edge${pathClass}`, d });
    }
    drawNode(svg, place, node, pathClass + (node === now.current ? " current" : ""));
    if (node === now.current) focus = place;
  }
  panel.replaceChildren(svg);
  panel.scrollTo((focus.x - left) * scale - panel.clientWidth / 2, (focus.y - top) * scale - panel.clientHeight * 0.72);
}

function drawNode(svg, place, node, classes) {
  const look = node.open ? "open" : node.mark && node.mark !== MARKS.goal ? "ended" : "";
  const group = drawBox(svg, place.box, place.x, place.y, look + classes);
  const hidden = Math.max(0, node.children.length - (place.children?.length ?? 0));
  const notes = [node.f ? `f=${node.f}` : "", node.mark + (hidden ? `+${hidden}` : "")].filter(Boolean);
  notes.forEach((note, row) => {
    shape(group, "text", { class: "note", x: place.box.width / 2 + 4, y: 11 + 14 * row - 7 * notes.length }, note);
  });
}
