"use strict";
// The search as it stands after a step. Replaying from the start makes going back free.

function replay(lastStep) {
  const nodes = new Map(), closed = new Set();
  let bound;
  for (let index = 0; index <= lastStep; index++) {
    const step = data.steps[index];
    for (const [id, status, note, rank] of step.changes) {
      const node = nodes.get(id) ?? addNode(nodes, id);
      Object.assign(node, { status, note, rank });
      if (status === "gone" || status === "waiting") closed.delete(node);
      if (status === "gone") removeNode(nodes, node);
    }
    if (step.kind === "expand") closed.add(nodes.get(step.node));
    bound = step.figures.bound ?? bound;
  }
  const current = nodes.get(data.steps[lastStep].node), path = [];
  for (let node = current; node; node = node.parent) path.push(node);
  const waiting = [...nodes.values()].filter((node) => node.status === "waiting");
  waiting.sort((one, other) => one.rank - other.rank);
  return { nodes, current, path, waiting, closed: [...closed], bound };
}

function addNode(nodes, id) {
  const [parent, state] = data.nodes[id];
  const node = { id, state, parent: nodes.get(parent), children: [] };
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
