"use strict";
// A position in a sequence that can be stepped and played.
/* global byId, word */
/* exported Player */

class Player {
  constructor(length, [back, play, forward], show) {
    Object.assign(this, { length, show, button: byId(play), position: 0, timer: null });
    byId(back).onclick = () => this.go(this.position - 1);
    byId(forward).onclick = () => this.go(this.position + 1);
    this.button.onclick = () => this.toggle();
  }

  go(position, keepPlaying = false) {
    clearTimeout(this.timer);
    this.position = Math.max(0, Math.min(position, this.length - 1));
    const playsOn = keepPlaying && this.position < this.length - 1;
    this.timer = playsOn ? setTimeout(() => this.go(this.position + 1, true), this.length > 300 ? 150 : 900) : null;
    this.refresh();
  }

  toggle() {
    if (this.timer) this.go(this.position);
    else this.go(this.position === this.length - 1 ? 0 : this.position + 1, true);
  }

  refresh() {
    this.button.textContent = word(this.timer ? "pause" : "play");
    if (this.length) this.show(this.position);
  }
}
