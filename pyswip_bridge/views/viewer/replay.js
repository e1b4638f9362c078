"use strict";
// The search tree as it stands after a step. Replaying from the start makes going back free.

const MARKS = { goal: "★", "dead-end": "✕", cycle: "↺", seen: "↺", "depth-cut": "⊥" };

function replay(lastStep) {
  const nodes = new Map();
  let current;
  for (let index = 0; index <= lastStep; index++) {
    const step = data.steps[index];
    current = nodes.get(step.node);
    if (!current) {
      const parent = nodes.get(step.parent);
      current = { id: step.node, state: step.state, parent, children: [], open: true, mark: "" };
      parent?.children.push(current);
      nodes.set(step.node, current);
    }
    current.f = step.figures.f;
    if (step.kind === "expand" || step.kind in MARKS) current.open = false;
    if (step.kind in MARKS && current.mark !== MARKS.goal) current.mark = MARKS[step.kind];
    if (step.kind === "forget") Object.assign(current, { children: [], open: true });
  }
  const path = [];
  for (let node = current; node; node = node.parent) path.push(node);
  return { nodes, current, path };
}
