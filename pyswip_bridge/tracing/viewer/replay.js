"use strict";
// The search as it stands after a step. Replaying from the start makes going back free.
/* global data */
/* exported lookOf, replay */

function replay(lastStep) {
  const nodes = new Map();
  for (const step of data.steps.slice(0, lastStep + 1)) {
    for (const [id, status, note, rank, closedAt] of step.changes) {
      const node = nodes.get(id) ?? addNode(nodes, id);
      Object.assign(node, { status, note, rank, closedAt });
      if (status === "forgotten") removeNode(nodes, node);
    }
  }
  const current = nodes.get(data.steps[lastStep].node), path = [];
  for (let node = current; node; node = node.parent) path.push(node);
  const waiting = [...nodes.values()].filter((node) => node.status === "waiting");
  waiting.sort((one, other) => one.rank - other.rank);
  const closed = [...nodes.values()].filter((node) => node.closedAt !== null);
  closed.sort((one, other) => one.closedAt - other.closedAt);
  return { nodes, current, path, waiting, closed };
}

function addNode(nodes, id) {
  const [parent, state, cost] = data.nodes[id];
  const node = { id, state, cost, parent: nodes.get(parent), children: [] };
  node.parent?.children.push(node);
  nodes.set(id, node);
  return node;
}

function removeNode(nodes, node) {
  nodes.delete(node.id);
  if (node.parent) node.parent.children = node.parent.children.filter((child) => child !== node);
}

function lookOf(node) {
  if (node.status === "waiting") return "open";
  return node.status === "expanded" || node.status === "goal" ? "" : "ended";
}
