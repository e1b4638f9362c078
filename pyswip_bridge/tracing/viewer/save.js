"use strict";
// Saves a drawing for a slide. Office programs read no style sheet, so each look becomes an attribute.
/* global element, shape */
/* exported saveDrawing */

const SHAPE_LOOKS = ["fill", "stroke", "stroke-width", "stroke-dasharray"];
const TEXT_LOOKS = ["fill", "font-size", "font-weight", "text-anchor"];
// They try only the first font of a list. Every system has this one, or a twin of the same width.
const SLIDE_FONT = "Courier New, monospace";

function saveDrawing(panel, name) {
  const shown = panel.firstElementChild, svg = shown.cloneNode(true);
  const copies = svg.querySelectorAll("rect, path, text");
  shown.querySelectorAll("rect, path, text").forEach((each, place) => copyLooks(each, copies[place]));
  const { x, y, width, height } = shown.viewBox.baseVal;
  svg.prepend(shape(null, "rect", { x, y, width, height, fill: "#fff" })); // a slide may be dark
  const href = "data:image/svg+xml;charset=utf-8," + encodeURIComponent(new XMLSerializer().serializeToString(svg));
  element("a", { href, download: `${name}.svg` }).click();
}

function copyLooks(shown, copy) {
  const looks = getComputedStyle(shown), isText = shown.tagName === "text";
  for (const name of isText ? TEXT_LOOKS : SHAPE_LOOKS) {
    copy.setAttribute(name, looks.getPropertyValue(name).replaceAll("px", ""));
  }
  if (!isText) return;
  copy.setAttribute("font-family", SLIDE_FONT);
  copy.textContent = shown.textContent.replaceAll(" ", "\u00a0"); // plain spaces would collapse
}
