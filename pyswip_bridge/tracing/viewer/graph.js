"use strict";
// Draws a small problem's own graph, with its costs, estimates and goals.

const ESTIMATE_HEIGHT = 16;

// The direction is "LR" or "TB".
function layOutGraph({ nodes, arcs }, states, direction) {
  const layout = new dagre.graphlib.Graph({ multigraph: true });
  layout.setGraph({ rankdir: direction, nodesep: 16, edgesep: 12, ranksep: 26, marginx: 8, marginy: 8 });
  for (const { state, h, isGoal } of nodes) {
    const box = boxOf(states[state]), estimate = h === null ? "" : `h=${h}`;
    const lines = [...box.lines];
    if (isGoal) lines[0] += "★";
    const width = Math.max(box.width + (isGoal ? 12 : 0), widthOf(estimate) + 8);
    layout.setNode(state, { ...box, lines, estimate, width, height: box.height + (estimate ? ESTIMATE_HEIGHT : 0) });
  }
  const hasCosts = arcs.some(([, , cost]) => cost !== "1");
  arcs.forEach(([from, to, cost], index) => {
    const label = hasCosts ? { cost, width: widthOf(cost), height: 14, labelpos: "c" } : {};
    layout.setEdge(from, to, label, String(index));
  });
  dagre.layout(layout);
  return layout;
}

// lookOf gives a state's classes; isWalked says whether an arc is on the current path.
function graphDrawing(layout, lookOf, isWalked) {
  const { width, height } = layout.graph();
  const svg = shape(null, "svg", { viewBox: `0 0 ${width} ${height}` });
  for (const arc of layout.edges()) {
    const { points, cost, x, y } = layout.edge(arc);
    drawArrow(svg, arc.v === arc.w ? loopAt(layout.node(arc.v)) : points, isWalked(arc) ? "edge on-path" : "edge");
    if (cost) shape(svg, "text", { class: "note cost", x, y: y + 5 }, cost);
  }
  for (const state of layout.nodes()) {
    const box = layout.node(state), group = drawBox(svg, box, box.x, box.y, lookOf(Number(state)));
    if (box.estimate) shape(group, "text", { class: "estimate", y: box.height / 2 - 7 }, box.estimate);
  }
  return svg;
}

function loopAt({ x, y, width }) {
  const side = x + width / 2;
  return [{ x: side, y: y - 8 }, { x: side + 18, y: y - 8 }, { x: side + 18, y: y + 8 }, { x: side, y: y + 8 }];
}

function drawArrow(svg, points, classes) {
  const [before, tip] = points.slice(-2);
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  shape(svg, "path", { class: classes, d: "M" + points.map(({ x, y }) => `${x},${y}`).join("L") });
  shape(svg, "path", { d: "M0,0L-9,-4.5L-9,4.5Z", transform: `translate(${tip.x},${tip.y}) rotate(${angle})` });
}
