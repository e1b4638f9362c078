"use strict";
// Draws one state large: tiles, stacks, queens, or the term itself.
/* global data, element, shape */
/* exported drawState */

const CELL = 36;

function drawTile(svg, column, row, name) {
  shape(svg, "rect", { class: "tile", x: column * CELL + 2, y: row * CELL + 2, width: CELL - 4, height: CELL - 4 });
  shape(svg, "text", { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL }, name);
}

function canvas(columns, rows) {
  return shape(null, "svg", { viewBox: `-2 -2 ${columns * CELL + 4} ${rows * CELL + 4}` });
}

function framed(side) {
  const svg = canvas(side, side);
  shape(svg, "rect", { class: "frame", width: side * CELL, height: side * CELL });
  return svg;
}

const PICTURES = {
  board(tiles) {
    const side = Math.sqrt(tiles.length), svg = framed(side);
    tiles.forEach((tile, cell) => tile && drawTile(svg, cell % side, Math.floor(cell / side), tile));
    return svg;
  },
  stacks(stacks) {
    const rows = stacks.flat().length, svg = canvas(stacks.length, rows);
    stacks.forEach((stack, column) => {
      stack.forEach((block, place) => drawTile(svg, column, rows - stack.length + place, block));
    });
    shape(svg, "path", { class: "frame", d: `M0,${rows * CELL}h${stacks.length * CELL}` });
    return svg;
  },
  queens(rows) {
    const svg = framed(8);
    for (let cell = 0; cell < 64; cell++) {
      const column = cell % 8, row = Math.floor(cell / 8);
      if ((column + row) % 2) shape(svg, "rect", { class: "dark", x: column * CELL, y: row * CELL, width: CELL, height: CELL });
    }
    rows.forEach((row, place) => drawTile(svg, rows.length - 1 - place, 8 - row, "♛"));
    return svg;
  },
};

// A state lists its stacks in no fixed order, so each goes to the column where it stood before.
// A stack is known by its bottom block, and a new one takes a column that was empty.
function restacked(before, stacks) {
  const kept = before.map((old) => stacks.find((stack) => stack.length && stack.at(-1) === old.at(-1)));
  const fresh = stacks.filter((stack) => stack.length && !kept.includes(stack));
  return kept.map((stack) => stack ?? fresh.shift() ?? []);
}

// Draws the last state of a path.
function drawState(panel, path) {
  const { label } = data.states[path.at(-1)];
  const partsOnPath = path.map((state) => data.states[state].parts);
  const parts = data.look === "stacks" ? partsOnPath.reduce(restacked) : partsOnPath.at(-1);
  const term = element("div", { className: label.length > 8 ? "term long" : "term" });
  term.append(...label.split(/(?<=,)/).flatMap((piece) => [piece, element("wbr")]));
  panel.replaceChildren(parts ? PICTURES[data.look](parts) : term);
}
