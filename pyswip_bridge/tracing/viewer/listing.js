"use strict";
// Shows a listing with its lines numbered, and lights the line of a step.
/* global byId */
/* exported light, showListing */

function showListing(id, lines) {
  byId(id).parentElement.hidden = !lines;
  // The highlighter has escaped the text.
  byId(id).innerHTML = (lines ?? []).map((line) => `<div class="line">${line}</div>`).join("");
  for (const line of byId(id).children) line.style.setProperty("--hang", `${line.textContent.search(/\S|$/) + 8}ch`);
}

function light(listing, line, [first, last] = [line, line]) {
  for (const lit of listing.querySelectorAll(".in-clause")) lit.className = "line";
  if (!listing.children[line - 1]) return;
  for (let number = first; number <= last; number++) listing.children[number - 1].classList.add("in-clause");
  listing.children[line - 1].classList.add("lit");
  listing.scrollTop = listing.children[line - 1].offsetTop - listing.clientHeight / 2;
}
