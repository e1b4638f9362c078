"use strict";
// Draws a small problem's own graph, with the current path on it.

const graph = new dagre.graphlib.Graph({ multigraph: true });
graph.setGraph({ rankdir: "LR", nodesep: 14, ranksep: 22, marginx: 8, marginy: 8 });
data.arcs.forEach(([from, to, cost], index) => {
  for (const state of [from, to]) graph.setNode(state, boxOf(state));
  graph.setEdge(from, to, { cost, width: cost.length * 8, height: 12, labelpos: "c" }, String(index));
});
if (data.arcs.length) dagre.layout(graph);

function drawGraph(now) {
  const { width, height } = graph.graph();
  const panel = byId("graph");
  const fitting = Math.min((panel.offsetWidth - 4) / width, (panel.offsetHeight - 4) / height);
  const scale = Math.min(Math.max(fitting, SMALLEST_SCALE), LARGEST_SCALE);
  const svg = shape(null, "svg", { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale });
  const arrow = { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse", orient: "auto" };
  shape(shape(svg, "marker", arrow), "path", { d: "M0,0L8,4L0,8Z" });
  const walked = new Set(now.path.map((node) => `${node.parent?.state} ${node.state}`));
  const hasCosts = data.arcs.some(([, , cost]) => cost !== "1");
  for (const arc of graph.edges()) {
    const { points, cost, x, y } = graph.edge(arc);
    const box = graph.node(arc.v), loop = `M${box.x - 8},${box.y + box.height / 2}c-12,24 28,24 16,0`;
    const d = arc.v === arc.w ? loop : "M" + points.map((point) => `${point.x},${point.y}`).join("L");
    shape(svg, "path", { class: walked.has(`${arc.v} ${arc.w}`) ? "edge on-path" : "edge", d, "marker-end": "url(#arrow)" });
    if (hasCosts) shape(svg, "text", { class: "note cost", x, y: y + 4 }, cost);
  }
  for (const state of graph.nodes()) {
    const box = graph.node(state), place = now.path.findIndex((node) => String(node.state) === state);
    drawBox(svg, box, box.x, box.y, place === 0 ? "current" : place > 0 ? "on-path" : "");
  }
  panel.replaceChildren(svg);
  const focus = graph.node(now.current.state);
  panel.scrollTo(focus.x * scale - panel.clientWidth / 2, focus.y * scale - panel.clientHeight / 2);
}
