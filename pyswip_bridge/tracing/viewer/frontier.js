"use strict";
// Lists the nodes that wait and the closed ones, and says why the next node is next.
/* global byId, data, element, fill, practice, word */
/* exported drawFrontier, labelOf, reasonAt */

const MOST_LISTED = 60;

function drawFrontier(step, now) {
  const first = now.waiting.slice(0, MOST_LISTED);
  const waiting = practice.isOn ? practice.shuffled(first) : first;
  byId("waiting-title").textContent = word(practice.isOn ? "unordered" : "waiting");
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
  if (practice.isOn) return element("li", {}, element("button", { onclick: (event) => practice.choose([node], event) }, text));
  return element("li", { className: node.id === step.next ? "next" : "" }, text);
}

function theRest(nodes) {
  return nodes.length > MOST_LISTED ? [element("li", { className: "rest" }, `+${nodes.length - MOST_LISTED}`)] : [];
}

function reasonAt(step, now) {
  const next = now.nodes.get(step.next);
  return fill(word("reasons")[step.reason], {
    reason: word("reason"),
    here: labelOf(now.current),
    state: next && labelOf(next),
    parent: next?.parent && labelOf(next.parent),
    f: next?.note.replace(/^f=|[↑↓]/g, ""),
  });
}
