"use strict";
// Practice: what is to come is hidden, and the page goes on when the right node is chosen.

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

  choose(node) {
    if (!this.isAsking() || node.status !== "waiting") return;
    this.verdict = node.id === data.steps[search.position].next ? "right" : "wrong";
    if (this.verdict === "right") this.askFrom(search.position + 1);
    else search.refresh();
    byId("waiting").focus({ preventScroll: true });
  },

  words(step, now) {
    if (!this.isAsking()) return step.reason === "over" ? reasonAt(step, now) : "";
    if (this.verdict === "wrong") return `${word("wrong")} ${reasonAt(step, now)}`;
    return `${this.verdict ? word("right") + " " : ""}${word("question")}`;
  },
};
