"use strict";
// Practice: what is to come is hidden, and the page goes on when the right node is chosen.
/* global byId, data, reasonAt, search, word */
/* exported practice, QUESTIONS */

// A question is put as soon as the next node is settled, before any step can give it away.
const QUESTIONS = data.steps.flatMap((step, index) => {
  const isNew = step.next !== null && step.next !== data.steps[index - 1]?.next;
  return isNew && step.reason !== "start" ? [index] : [];
});

const practice = {
  isOn: false,
  verdict: null,

  toggle() {
    this.isOn = !this.isOn;
    this.verdict = null;
    document.body.classList.toggle("practising", this.isOn);
    byId("practice").setAttribute("aria-pressed", this.isOn);
    search.length = data.steps.length;
    if (this.isOn) this.askFrom(search.position === data.steps.length - 1 ? 0 : search.position);
    else search.refresh();
  },

  // The player cannot go past the question.
  askFrom(position) {
    search.length = (QUESTIONS.find((index) => index >= position) ?? data.steps.length - 1) + 1;
    search.go(Infinity);
  },

  isAsking() {
    return this.isOn && search.position === search.length - 1 && QUESTIONS.includes(search.position);
  },

  // In the graph, one click stands for all the nodes of a state. A double click answers once.
  choose(nodes, event) {
    const waiting = nodes.filter((node) => node.status === "waiting");
    if (!this.isAsking() || !waiting.length || event.detail > 1) return;
    this.verdict = waiting.some((node) => node.id === data.steps[search.position].next) ? "right" : "wrong";
    if (this.verdict === "right") this.askFrom(search.position + 1);
    else search.refresh();
    byId("waiting").focus({ preventScroll: true });
  },

  startAgain() {
    this.verdict = null;
    this.askFrom(0);
  },

  // Their true order would be the answer. The far digits of a sine look random, and are the same on each redrawing.
  shuffled(nodes) {
    const lot = (node) => Math.abs(Math.sin(1 + node.id + 100 * search.position) * 1e6) % 1;
    return [...nodes].sort((one, other) => lot(one) - lot(other));
  },

  words(step, now) {
    if (search.position < search.length - 1) return word("stepForward");
    if (this.verdict === "wrong") return `${word("wrong")} ${reasonAt(step, now)}`;
    const praise = this.verdict === "right" ? `${word("right")} ` : "";
    return praise + (this.isAsking() ? word("question") : reasonAt(step, now));
  },
};
