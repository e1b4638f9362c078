"use strict";
// Lists the nodes that wait and the closed ones, and says why the next node is next.

const MOST_LISTED = 60;

function drawFrontier(step, now) {
  // In practice their order would be the answer.
  const waiting = now.waiting.slice(0, MOST_LISTED);
  if (practice.isOn) waiting.sort((one, other) => labelOf(one).localeCompare(labelOf(other)));
  byId("waiting").replaceChildren(...waiting.map((node) => waitingItem(node, step)), ...theRest(now.waiting));
  const closed = now.closed.slice(-MOST_LISTED).map((node) => element("li", {}, labelOf(node)));
  byId("closed").replaceChildren(...theRest(now.closed), ...closed);
  byId("waiting").scrollTo(0, 0);
  byId("closed").scrollTo(byId("closed").scrollWidth, byId("closed").scrollHeight);
  byId("why").textContent = practice.isOn ? practice.words(step, now) : reasonAt(step, now);
}

function labelOf(node) {
  const { label, parts } = data.states[node.state];
  return data.look === "board" && parts.length === 9 ? parts.join("").replace(/(...)(?=.)/g, "$1/") : label;
}

function waitingItem(node, step) {
  const text = `${labelOf(node)} ${node.note}`.trimEnd();
  if (practice.isOn) return element("li", {}, element("button", { onclick: () => practice.choose(node) }, text));
  return element("li", { className: node.id === step.next ? "next" : "" }, text);
}

function theRest(nodes) {
  return nodes.length > MOST_LISTED ? [element("li", { className: "rest" }, `+${nodes.length - MOST_LISTED}`)] : [];
}

function reasonAt(step, now) {
  const next = now.nodes.get(step.next);
  return fill(word("reasons")[step.reason], next ? { state: labelOf(next), f: next.note.replace(/^f=|[↑↓]/g, "") } : {});
}
