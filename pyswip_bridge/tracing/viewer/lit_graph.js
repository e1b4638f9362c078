"use strict";
// Shows on the problem's own graph where the search stands.
/* global byId, data, extentOf, fitting, graphDrawing, layOutGraph, practice, showDrawing */
/* exported drawGraph */

const graphLayouts = data.graph ? ["TB", "LR"].map((direction) => layOutGraph(data.graph, data.states, direction)) : [];

// The problem's graph, turned whichever way fits better, and coloured as the tree is.
function drawGraph(now) {
  const panel = byId("graph");
  const [layout] = [...graphLayouts].sort((one, other) => fitting(panel, extentOf(other)) - fitting(panel, extentOf(one)));
  const looks = new Map();
  for (const node of now.closed) looks.set(node.state, "");
  for (const node of now.waiting) looks.set(node.state, "open");
  for (const node of now.path) looks.set(node.state, "on-path");
  looks.set(now.current.state, "current");
  const walked = new Set(now.path.slice(0, -1).map(arcTo));
  const svg = graphDrawing(layout, (state) => looks.get(state) ?? "unvisited", walked);
  for (const group of svg.querySelectorAll(".node")) {
    const nodes = now.waiting.filter((node) => node.state === Number(group.dataset.state));
    group.onclick = (event) => practice.choose(nodes, event);
  }
  showDrawing(panel, svg, layout.node(now.current.state) ?? { x: 0, y: 0 });
}

// The number of the arc that led to a node. Parallel arcs are told apart by cost, or else by order.
function arcTo(node) {
  const { arcs } = data.graph;
  const parallel = [...arcs.keys()].filter((arc) => arcs[arc][0] === node.parent.state && arcs[arc][1] === node.state);
  const place = node.parent.children.filter((child) => child.state === node.state).indexOf(node);
  return parallel.find((arc) => arcs[arc][2] === node.cost) ?? parallel[place] ?? parallel[0];
}
