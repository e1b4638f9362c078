"use strict";
// Draws a small problem's own graph, with its costs, estimates and goals.
/* global boxOf, dagre, drawBox, shape, widthOf */
/* exported extentOf, graphDrawing, layOutGraph */

const ESTIMATE_HEIGHT = 16, COST_HEIGHT = 14, LOOP = 20, MARGIN = 8;

// The direction is "LR" or "TB".
function layOutGraph({ nodes, arcs }, states, direction) {
  const layout = new dagre.graphlib.Graph({ multigraph: true });
  layout.setGraph({ rankdir: direction, nodesep: 16, edgesep: 12, ranksep: 26 });
  for (const { state, h, isGoal } of nodes) {
    const box = boxOf(states[state]), estimate = h === null ? "" : `h=${h}`;
    const lines = [...box.lines];
    if (isGoal) lines[0] += "★";
    const width = Math.max(box.width + (isGoal ? 12 : 0), widthOf(estimate) + 8);
    layout.setNode(state, { ...box, lines, estimate, width, height: box.height + (estimate ? ESTIMATE_HEIGHT : 0) });
  }
  const hasCosts = arcs.some(([, , cost]) => cost !== "1");
  arcs.forEach(([from, to, cost], index) => {
    const label = hasCosts ? { cost, width: widthOf(cost), height: COST_HEIGHT, labelpos: "c" } : {};
    if (from === to) label.width = label.height = LOOP + (label.width ?? 0);
    layout.setEdge(from, to, label, String(index));
  });
  dagre.layout(layout);
  for (const state of layout.nodes()) placeLoops(layout, state, direction);
  return layout;
}

// dagre leaves room for a node's loops, to its right or below it. Each goes round the one before.
function placeLoops(layout, state, direction) {
  const box = layout.node(state), isBeside = direction === "TB";
  const at = (out, across) => (isBeside
    ? { x: box.x + box.width / 2 + out, y: box.y + across }
    : { x: box.x + across, y: box.y + box.height / 2 + out });
  let out = 0;
  for (const arc of layout.outEdges(state, state)) {
    const loop = layout.edge(arc), width = widthOf(loop.cost ?? "");
    const half = loop.cost ? (isBeside ? width : COST_HEIGHT) / 2 + 3 : 0;
    out += LOOP;
    const points = [at(0, -9), at(out, -9), at(out, 9), at(0, 9)];
    Object.assign(loop, at(out + half, 0), { points, width });
    out += half;
  }
}

// The rectangle that holds every node, arc and cost.
function extentOf(layout) {
  const arcs = layout.edges().map((arc) => layout.edge(arc));
  const boxes = [...layout.nodes().map((state) => layout.node(state)), ...arcs.flatMap((arc) => arc.points)];
  boxes.push(...arcs.filter((arc) => arc.cost).map((arc) => ({ ...arc, height: COST_HEIGHT })));
  const xs = boxes.flatMap(({ x, width = 0 }) => [x - width / 2, x + width / 2]);
  const ys = boxes.flatMap(({ y, height = 0 }) => [y - height / 2, y + height / 2]);
  const x = Math.min(...xs) - MARGIN, y = Math.min(...ys) - MARGIN;
  return { x, y, width: Math.max(...xs) + MARGIN - x, height: Math.max(...ys) + MARGIN - y };
}

// lookOf gives a state's classes; `walked` holds the numbers of the arcs on the current path.
function graphDrawing(layout, lookOf, walked = new Set()) {
  const view = extentOf(layout);
  const svg = shape(null, "svg", { viewBox: `${view.x} ${view.y} ${view.width} ${view.height}` });
  for (const arc of layout.edges()) {
    drawArrow(svg, layout.edge(arc).points, walked.has(Number(arc.name)) ? "edge on-path" : "edge");
  }
  for (const { cost, x, y, width } of layout.edges().map((arc) => layout.edge(arc))) {
    if (!cost) continue;
    shape(svg, "rect", { class: "behind-cost", x: x - width / 2, y: y - COST_HEIGHT / 2, width, height: COST_HEIGHT });
    shape(svg, "text", { class: "note cost", x, y: y + 5 }, cost);
  }
  for (const state of layout.nodes()) {
    const box = layout.node(state), group = drawBox(svg, box, box.x, box.y, lookOf(Number(state)));
    group.dataset.state = state;
    if (box.estimate) shape(group, "text", { class: "estimate", y: box.height / 2 - 7 }, box.estimate);
  }
  return svg;
}

function drawArrow(svg, points, classes) {
  const [before, tip] = points.slice(-2);
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  shape(svg, "path", { class: classes, d: "M" + points.map(({ x, y }) => `${x},${y}`).join("L") });
  shape(svg, "path", { d: "M0,0L-9,-4.5L-9,4.5Z", transform: `translate(${tip.x},${tip.y}) rotate(${angle})` });
}
